# The built-in languages. docs/languages.md explains the keys; config.yaml can change any of them.
c: &c
  title: C
  package: gcc
  extensions: [.c]
  companions: [.h, .inc, .def, .inl]
  abilities: [gcc_options, quick_start, forbid, leaks, edits, drivers]
  standards: [gnu2x]
  compile: [gcc, -O2, -std=gnu17, -DONLINE_JUDGE, -static, -pipe, -o, program, "{fork_server}", "{sources}", "{libraries}", -lm, -pthread]
  sanitize: [gcc, -g, -std=gnu17, -DONLINE_JUDGE, "-fsanitize=address,undefined", -fno-sanitize-recover=all, -no-pie, -o, program, "{fork_server}", "{sources}", "{libraries}", -lm, -pthread]
  coverage: [gcc, -O0, -gdwarf-4, -std=gnu17, -DONLINE_JUDGE, "-fsanitize-coverage=trace-pc,trace-cmp", -fno-builtin-strcmp, -fno-builtin-strncmp, -fno-builtin-memcmp, "-Wl,--wrap=strcmp,--wrap=strncmp,--wrap=strcasecmp,--wrap=memcmp", -static, -pipe, -o, program, "{fork_server}", "{sources}", "{libraries}", -lm, -pthread]
  run: ["{folder}/program"]
  entry: '(^|[^_[:alnum:]])main[[:space:]]*\('
  canary: "#include <stdio.h>\nint main(void) { return 0; }\n"
  reads: ["{root}/*-linux-gnu"]
  retry:
    # GCC 14 made errors of these warnings.
    'error: .*\[-W(implicit-|int-conversion|incompatible-pointer|return-mismatch|declaration-missing)': [-fpermissive]
  otherwise:
    compile: [clang, -O2, -std=gnu17, -DONLINE_JUDGE, -static, -pipe, -o, program, "{fork_server}", "{sources}", "{libraries}", -lm, -pthread]
    sanitize: [clang, -gdwarf-4, -std=gnu17, -DONLINE_JUDGE, "-fsanitize=address,undefined", -fno-sanitize-recover=all, -no-pie, -o, program, "{fork_server}", "{sources}", "{libraries}", -lm, -pthread]
    coverage: [clang, -O0, -gdwarf-4, -std=gnu17, -DONLINE_JUDGE, "-fsanitize-coverage=trace-pc,trace-cmp,no-prune", -fno-builtin-strcmp, -fno-builtin-strncmp, -fno-builtin-memcmp, "-Wl,--wrap=strcmp,--wrap=strncmp,--wrap=strcasecmp,--wrap=memcmp", -static, -pipe, -o, program, "{fork_server}", "{sources}", "{libraries}", -fno-sanitize-link-runtime, -lm, -pthread]
    retry:
      'error: .*\[-W(implicit-|int-conversion|incompatible-|return-)': [-Wno-error=implicit-function-declaration, -Wno-error=implicit-int, -Wno-error=int-conversion, -Wno-error=incompatible-pointer-types, -Wno-error=return-type]

cpp:
  <<: *c
  title: C++
  package: g++
  extensions: [.cpp, .cc, .cxx, .c++, .C]
  companions: [.h, .hpp, .hh, .hxx, .inc, .def, .inl, .ipp, .tcc, .tpp, .txx, .h++, .template, .impl]
  compile: [g++, -O2, -std=gnu++20, -DONLINE_JUDGE, -static, -pipe, -o, program, "{fork_server}", "{sources}", "{libraries}", -pthread]
  sanitize: [g++, -g, -std=gnu++20, -DONLINE_JUDGE, "-fsanitize=address,undefined", -fno-sanitize-recover=all, -D_GLIBCXX_ASSERTIONS, -no-pie, -o, program, "{fork_server}", "{sources}", "{libraries}", -pthread]
  coverage: [g++, -Og, -gdwarf-4, -std=gnu++20, -DONLINE_JUDGE, "-fsanitize-coverage=trace-pc,trace-cmp", -fno-builtin-strcmp, -fno-builtin-strncmp, -fno-builtin-memcmp, "-Wl,--wrap=strcmp,--wrap=strncmp,--wrap=strcasecmp,--wrap=memcmp", -static, -pipe, -o, program, "{fork_server}", "{sources}", "{libraries}", -pthread]
  standards: [gnu++17, gnu++2b, gnu++14, gnu++11]
  precompile: bits/stdc++.h
  canary: "#include <cstdio>\nint main() {}\n"
  out_of_memory: ["instance of 'std::bad_alloc'"]
  retry:
    # Up to GCC 12, most headers brought this one along.
    'is defined in header .{1,3}<cstdint>': [-include, cstdint]
    'error: .*\[-Wtemplate-body': [-Wno-template-body]
    # bits/stdc++.h brings this one along since glibc 2.34, and in C++20.
    'unistd\.h:.* previous de(claration .*(access|alarm|dup|link|nice|pause|pipe|sync)\(|finition)': [-include, gauntlet-support/unistd-aside.h]
  files:
    # No other header needs these names.
    gauntlet-support/unistd-aside.h: |
      #define access gauntlet_access
      #define alarm gauntlet_alarm
      #define dup gauntlet_dup
      #define link gauntlet_link
      #define nice gauntlet_nice
      #define pause gauntlet_pause
      #define pipe gauntlet_pipe
      #define sync gauntlet_sync
      #include <unistd.h>
      #undef access
      #undef alarm
      #undef dup
      #undef link
      #undef nice
      #undef pause
      #undef pipe
      #undef sync
  otherwise:
    compile: [clang++, -O2, -std=gnu++20, -DONLINE_JUDGE, -static, -pipe, -o, program, "{fork_server}", "{sources}", "{libraries}", -pthread]
    sanitize: [clang++, -gdwarf-4, -std=gnu++20, -DONLINE_JUDGE, "-fsanitize=address,undefined", -fno-sanitize-recover=all, -D_GLIBCXX_ASSERTIONS, -no-pie, -o, program, "{fork_server}", "{sources}", "{libraries}", -pthread]
    coverage: [clang++, -O0, -gdwarf-4, -std=gnu++20, -DONLINE_JUDGE, "-fsanitize-coverage=trace-pc,trace-cmp,no-prune", -fno-builtin-strcmp, -fno-builtin-strncmp, -fno-builtin-memcmp, "-Wl,--wrap=strcmp,--wrap=strncmp,--wrap=strcasecmp,--wrap=memcmp", -static, -pipe, -o, program, "{fork_server}", "{sources}", "{libraries}", -fno-sanitize-link-runtime, -pthread]

python: &python
  title: Python
  package: python3
  extensions: [.py, .py3]
  compile: [python3, -I, -S, -m, py_compile, "{sources}"]
  run: [python3, -B, "{main}"]
  fork: [python3, -B, "{folder}/gauntlet-support/fork_server.py", "{main}"]
  abilities: [edits, drivers]
  watcher: watch.py
  watch: ["{folder}/gauntlet-support/watch.py"]
  locate:
    python3: [python3, -I, -S, -c, "import sys; print(getattr(sys, '_base_executable', sys.executable))"]
  module_folders: [-c, "import sys; print(*filter(None, sys.path), sep='\\n')"]
  environment: [PYTHONHASHSEED=0, PYTHONUTF8=1]
  # NumPy's idle threads would otherwise count towards the time.
  run_environment: [PYTHONINTMAXSTRDIGITS=0, OPENBLAS_NUM_THREADS=1, "PYTHONPATH={folder}/gauntlet-support"]
  run_files:
    gauntlet-support/_multiprocessing.py: |
      """Semaphores for one process. The real ones need /dev/shm, which a box may lack."""
      import threading

      flags = {}


      def sem_unlink(name):
          pass


      class SemLock:
          SEM_VALUE_MAX = 2**31 - 1

          def __init__(self, kind, value, maxvalue, name, unlink):
              self.kind, self.maxvalue, self.name, self.handle = kind, maxvalue, None, id(self)
              self.value, self.count, self.owner = value, 0, None
              self.changed = threading.Condition()

          def acquire(self, block=True, timeout=None):
              with self.changed:
                  if self.kind != 0 or not self._is_mine():
                      if not self.changed.wait_for(lambda: self.value, timeout if block else 0):
                          return False
                      self.value -= 1
                  self.count += 1
                  self.owner = threading.get_ident()
                  return True

          def release(self):
              with self.changed:
                  if self.value >= self.maxvalue:
                      raise ValueError("semaphore or lock released too many times")
                  self.count -= 1
                  if self.kind != 0 or not self.count:
                      self.value += 1
                      self.changed.notify()

          def __enter__(self):
              return self.acquire()

          def __exit__(self, *exception):
              self.release()

          def _count(self):
              return self.count

          def _is_mine(self):
              return self.count > 0 and self.owner == threading.get_ident()

          def _get_value(self):
              return self.value

          def _is_zero(self):
              return not self.value
  time_factor: 3
  utf8: true
  declares_encoding: true
  comment: "#"
  canary: "import sys\n"
  out_of_memory: ["\nMemoryError"]
  starts_process: [multiprocessing/popen_, "os.fork()", _fork_exec]

javascript: &javascript
  title: JavaScript
  package: nodejs
  extensions: [.js, .mjs, .cjs]
  compile: [node, --experimental-vm-modules, --no-warnings, gauntlet-check.cjs, "{sources}"]
  run: [node, "--max-old-space-size={heap_mib}", --max-semi-space-size=8, "--stack-size={stack_kib}", "{main}"]
  abilities: [drivers]
  watcher: watch.cjs
  watch: [--require, "{folder}/gauntlet-support/watch.cjs"]
  locate:
    node: [node, -p, process.execPath]
  # The second is for conda-forge's tsc, which finds its files by it.
  environment: [OPENSSL_CONF=/dev/null, "CONDA_PREFIX={root}"]
  time_factor: 2
  utf8: true
  canary: "require('fs');\n"
  out_of_memory: [JavaScript heap out of memory, Array buffer allocation failed]
  heap_reserve: 72MiB
  starts_process: ["syscall: 'spawn"]
  files:
    # `node --check` takes one file, and passes any that looks like a module without reading it.
    gauntlet-check.cjs: |
      const fs = require("fs"), vm = require("vm"), { spawnSync } = require("child_process");
      const faultOf = (parse) => { try { parse(); } catch (error) { return error; } };
      const kinds = new Set();
      for (const file of process.argv.slice(2)) {
        const text = fs.readFileSync(file, "utf8");
        const scriptFault = faultOf(() => vm.compileFunction(text.replace(/^#!/, "//")));
        const isModule = file.endsWith(".mjs") || (scriptFault && !file.endsWith(".cjs") &&
          /import|export|await/.test(scriptFault.message + (/^await |[ (]await /m.test(text) ? "await" : "")));
        if (isModule ? faultOf(() => new vm.SourceTextModule(text)) : scriptFault) {
          const copy = file + (isModule ? ".mjs" : ".cjs");
          fs.writeFileSync(copy, text);
          const said = String(spawnSync(process.execPath, ["--check", copy]).stderr);
          console.error(said.split(fs.realpathSync(copy)).join(file).replace(/\n +at [^]*/, ""));
          process.exit(1);
        }
        if (file.endsWith(".js")) kinds.add(isModule ? "module" : "commonjs");
      }
      // Node before 20.19 does not tell them apart by itself.
      if (kinds.size === 1) fs.writeFileSync("package.json", JSON.stringify({ type: [...kinds][0] }));

typescript:
  <<: *javascript
  title: TypeScript
  package: node-typescript
  extensions: [.ts]
  compile: [tsc, --target, es2020, --lib, esnext, --module, commonjs, --moduleDetection, force, --esModuleInterop, --skipLibCheck, --strict, "false", --rootDir, ., --pretty, "false", node-globals.d.ts, "{sources}"]
  run: [node, "--max-old-space-size={heap_mib}", --max-semi-space-size=8, "--stack-size={stack_kib}", "{folder}/{stem}.js"]
  # From version 7 on, the compiler is a package of its own.
  reads: ["{root}/package.json", "{root}/node_modules", "{root}/../@typescript"]
  files:
    # Stands in for @types/node, which few machines have.
    node-globals.d.ts: |
      declare var require: any, process: any, module: any, exports: any, console: any, global: any;
      declare var Buffer: any, performance: any, TextDecoder: any, TextEncoder: any;
      declare var setTimeout: any, setImmediate: any, clearTimeout: any, queueMicrotask: any;
      declare var structuredClone: any, __dirname: string, __filename: string;
      type Buffer = any;
      declare namespace NodeJS { type ReadableStream = any; type WritableStream = any; type ReadStream = any; type WriteStream = any; }
      declare module "readline" {
        export type Interface = any;
        export type ReadLine = any;
        export const Interface: any, createInterface: any, promises: any, emitKeypressEvents: any;
        export const clearLine: any, clearScreenDown: any, cursorTo: any, moveCursor: any;
      }
      declare module "node:readline" { export * from "readline"; }
      declare module "*";

java: &java
  title: Java
  package: default-jdk-headless
  extensions: [.java]
  compile: [javac, -J-XX:+UseSerialGC, -J-XX:-UsePerfData, -J-XX:TieredStopAtLevel=1, -J-Xmx1g, -encoding, UTF-8, -proc:none, -d, ., "{sources}"]
  run: [java, -XX:+UseSerialGC, -XX:-UsePerfData, "-Xmx{heap_mib}m", -Xms16m, -Xmn8m, "-Xss{stack_mib}m", -Dfile.encoding=UTF-8, -Djava.io.tmpdir=., -DONLINE_JUDGE=true, -cp, "{folder}", "{class}"]
  abilities: [drivers]
  watcher: GauntletWatch.java
  watch: [-ea, GauntletWatch]
  reads: [/etc/java*, "{root}/conf", "{root}/release"]
  time_factor: 2
  utf8: true
  named_by_class: true
  entry: 'void[[:space:]]+main[[:space:]]*\('
  canary: "class Main { public static void main(String[] words) {} }\n"
  out_of_memory: [java.lang.OutOfMemoryError]
  heap_reserve: 40MiB
  starts_process: [Cannot run program]

csharp:
  title: C#
  package: mono-mcs
  extensions: [.cs]
  compile: [mcs, -optimize+, -unsafe, -define:ONLINE_JUDGE, -codepage:utf8, -r:System.Numerics, -out:program.exe, "{sources}"]
  run: [mono, "{folder}/program.exe"]
  environment: ["MONO_GC_PARAMS=soft-heap-limit={heap_mib}m", MONO_DISABLE_SHARED_AREA=1, MONO_DEBUG=no-gdb-backtrace]
  reads: [/etc/mono]
  time_factor: 2
  utf8: true
  entry: '(void|int|Task|>)[[:space:]]+Main[[:space:]]*\('
  canary: "class Program { static void Main() {} }\n"
  out_of_memory: [System.OutOfMemoryException, "Out of memory."]
  heap_reserve: 32MiB
  starts_process: [Process.Start]
  otherwise:
    compile: [dotnet, "{root}/sdk/*/Roslyn/bincore/csc.dll", -nologo, -optimize+, -unsafe, -define:ONLINE_JUDGE, -out:program.dll, "-r:{root}/shared/Microsoft.NETCore.App/*/*.dll", implicit-usings.cs, "{sources}"]
    run: [dotnet, "{folder}/program.dll"]
    environment: [DOTNET_EnableDiagnostics=0, DOTNET_EnableWriteXorExecute=0, DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1, DOTNET_gcConcurrent=0, DOTNET_GCgen0size=800000]
    run_environment: ["DOTNET_GCHeapHardLimit={heap_hex}"]
    reads: ["{root}/host", "{root}/shared", "{root}/sdk"]
    files:
      implicit-usings.cs: "global using System; global using System.IO; global using System.Linq; global using System.Collections.Generic; global using System.Threading; global using System.Threading.Tasks;"
      program.runtimeconfig.json: '{"runtimeOptions": {"rollForward": "LatestMajor", "framework": {"name": "Microsoft.NETCore.App", "version": "6.0.0"}}}'

rust:
  title: Rust
  package: rustc
  extensions: [.rs]
  compile: [rustc, -O, --edition, "2021", -Cstrip=debuginfo, --crate-name, program, -o, program, "{main}"]
  run: ["{folder}/program"]
  locate:
    rustc: [rustc, --print, sysroot]
  utf8: true
  entry: 'fn[[:space:]]+main[[:space:]]*\('
  canary: "fn main() {}\n"
  out_of_memory: ["memory allocation of "]

go:
  title: Go
  package: golang-go
  extensions: [.go]
  compile: [go, build, -o, program, "{sources}"]
  run: ["{folder}/program"]
  locate:
    go: [go, env, GOROOT]
  environment: ["GOCACHE={scratch}/.cache", "GOPATH={scratch}/.go", CGO_ENABLED=0, GO111MODULE=off, GOTOOLCHAIN=local, "GOMEMLIMIT={heap_mib}MiB"]
  reads: ["{root}/pkg", "{root}/src", "{root}/VERSION", "{root}/go.env"]
  utf8: true
  entry: 'func[[:space:]]+main[[:space:]]*\('
  canary: "package main\nfunc main() {}\n"
  out_of_memory: ["runtime: out of memory"]
  heap_reserve: 32MiB
  starts_process: [fork/exec]

pypy:
  <<: *python
  title: PyPy
  package: pypy3
  variant_of: python
  compile: [pypy3, -I, -S, -m, py_compile, "{sources}"]
  run: [pypy3, -B, "{main}"]
  fork: []
  locate:
    pypy3: [pypy3, -I, -S, -c, "import sys; print(sys.executable)"]
  # Its nursery is otherwise half of the processor's cache, which may be more than the memory limit.
  environment: [PYTHONHASHSEED=0, PYTHONUTF8=1, PYPY_GC_NURSERY=4M]
  time_factor: 2

kotlin:
  <<: *java
  title: Kotlin
  package: kotlin
  extensions: [.kt]
  compile: [kotlinc, -J-XX:+UseSerialGC, -J-XX:-UsePerfData, -J-XX:TieredStopAtLevel=1, -J-Xmx1g, -J-Djava.io.tmpdir=., -nowarn, -include-runtime, -d, program.jar, "{sources}"]
  run: [java, -XX:+UseSerialGC, -XX:-UsePerfData, "-Xmx{heap_mib}m", -Xms16m, -Xmn8m, "-Xss{stack_mib}m", -Dfile.encoding=UTF-8, -Djava.io.tmpdir=., -DONLINE_JUDGE=true, -jar, "{folder}/program.jar"]
  # For conda-forge's kotlinc, which finds its files by it.
  environment: ["CONDA_PREFIX={root}"]
  reads: [/etc/java*, "{root}/build.txt"]
  named_by_class: false
  abilities: []
  entry: 'fun[[:space:]]+main[[:space:]]*\('
  canary: "fun main() {}\n"

checktestdata:
  title: Checktestdata
  extensions: [.ctd]
  compile: ["{folder}/gauntlet-support/checktestdata", --parse, "{main}"]
  run: ["{folder}/gauntlet-support/checktestdata", "{main}"]
  comment: "#"
  validates_only: true
