# The built-in languages. docs/languages.md explains the keys; config.yaml can change any of them.
c: &c
  title: C
  package: gcc
  extensions: [.c]
  companions: [.h, .inc]
  compile: [gcc, -O2, -std=gnu17, -DONLINE_JUDGE, -static, -pipe, -o, program, "{fork_server}", "{sources}", "{libraries}", -lm, -pthread]
  sanitize: [gcc, -g, -std=gnu17, -DONLINE_JUDGE, "-fsanitize=address,undefined", -fno-sanitize-recover=all, -no-pie, -o, program, "{sources}", -lm, -pthread]
  run: ["{folder}/program"]
  entry: '(^|[^_[:alnum:]])main[[:space:]]*\('
  canary: "#include <stdio.h>\nint main(void) { return 0; }\n"
  otherwise:
    compile: [clang, -O2, -std=gnu17, -DONLINE_JUDGE, -static, -pipe, -o, program, "{fork_server}", "{sources}", "{libraries}", -lm, -pthread]
    sanitize: []

cpp:
  <<: *c
  title: C++
  package: g++
  extensions: [.cpp, .cc, .cxx, .c++, .C]
  companions: [.h, .hpp, .hh, .hxx, .inc, .tpp]
  compile: [g++, -O2, -std=gnu++20, -DONLINE_JUDGE, -static, -pipe, -o, program, "{fork_server}", "{sources}", "{libraries}", -pthread]
  sanitize: [g++, -g, -std=gnu++20, -DONLINE_JUDGE, "-fsanitize=address,undefined", -fno-sanitize-recover=all, -D_GLIBCXX_ASSERTIONS, -no-pie, -o, program, "{sources}", -pthread]
  canary: "#include <cstdio>\nint main() {}\n"
  out_of_memory: ["instance of 'std::bad_alloc'"]
  otherwise:
    compile: [clang++, -O2, -std=gnu++20, -DONLINE_JUDGE, -static, -pipe, -o, program, "{fork_server}", "{sources}", "{libraries}", -pthread]
    sanitize: []

python:
  title: Python
  package: python3
  extensions: [.py]
  compile: [python3, -I, -m, py_compile, "{sources}"]
  run: [python3, -B, "{main}"]
  locate:
    python3: [python3, -I, -S, -c, "import sys; print(sys.executable)"]
  environment: [PYTHONHASHSEED=0, PYTHONUTF8=1]
  time_factor: 3
  utf8: true
  declares_encoding: true
  comment: "#"
  canary: "import sys\n"
  out_of_memory: ["\nMemoryError"]

javascript: &javascript
  title: JavaScript
  package: nodejs
  extensions: [.js, .mjs, .cjs]
  compile: [node, --check, "{main}"]
  run: [node, "--max-old-space-size={memory_mib}", "--stack-size={stack_kib}", "{main}"]
  locate:
    node: [node, -p, process.execPath]
  reads: [/etc/ssl/openssl.cnf]
  time_factor: 2
  utf8: true
  canary: "require('fs');\n"
  out_of_memory: [JavaScript heap out of memory, Array buffer allocation failed]

typescript:
  <<: *javascript
  title: TypeScript
  package: node-typescript
  extensions: [.ts]
  compile: [tsc, --target, es2020, --lib, esnext, --module, commonjs, --moduleDetection, force, --esModuleInterop, --skipLibCheck, --rootDir, ., --pretty, "false", node-globals.d.ts, "{sources}"]
  run: [node, "--max-old-space-size={memory_mib}", "--stack-size={stack_kib}", "{folder}/{stem}.js"]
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

java:
  title: Java
  package: default-jdk-headless
  extensions: [.java]
  compile: [javac, -J-XX:+UseSerialGC, -J-XX:-UsePerfData, -J-XX:TieredStopAtLevel=1, -J-Xmx1g, -encoding, UTF-8, -proc:none, -d, ., "{sources}"]
  run: [java, -XX:+UseSerialGC, -XX:-UsePerfData, "-Xmx{memory_mib}m", -Xms16m, -Xmn8m, "-Xss{stack_mib}m", -Dfile.encoding=UTF-8, -DONLINE_JUDGE=true, -cp, "{folder}", "{class}"]
  reads: [/etc/java*, "{root}/conf", "{root}/release"]
  time_factor: 2
  utf8: true
  named_by_class: true
  entry: 'void[[:space:]]+main[[:space:]]*\('
  canary: "class Main { public static void main(String[] words) {} }\n"
  out_of_memory: [java.lang.OutOfMemoryError]

csharp:
  title: C#
  package: mono-mcs
  extensions: [.cs]
  compile: [mcs, -optimize+, -unsafe, -define:ONLINE_JUDGE, -codepage:utf8, -r:System.Numerics, -out:program.exe, "{sources}"]
  run: [mono, "{folder}/program.exe"]
  environment: ["MONO_GC_PARAMS=soft-heap-limit={memory_mib}m", MONO_DISABLE_SHARED_AREA=1, MONO_DEBUG=no-gdb-backtrace]
  reads: [/etc/mono]
  time_factor: 2
  utf8: true
  entry: '(void|int|Task|>)[[:space:]]+Main[[:space:]]*\('
  canary: "class Program { static void Main() {} }\n"
  out_of_memory: [System.OutOfMemoryException, "Out of memory."]
  otherwise:
    compile: [dotnet, "{root}/sdk/*/Roslyn/bincore/csc.dll", -nologo, -optimize+, -unsafe, -define:ONLINE_JUDGE, -out:program.dll, "-r:{root}/shared/Microsoft.NETCore.App/*/*.dll", implicit-usings.cs, "{sources}"]
    run: [dotnet, "{folder}/program.dll"]
    environment: [DOTNET_EnableDiagnostics=0, DOTNET_EnableWriteXorExecute=0, DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1, DOTNET_gcConcurrent=0, DOTNET_GCgen0size=800000]
    reads: ["{root}/host", "{root}/shared", "{root}/sdk"]
    files:
      implicit-usings.cs: "global using System; global using System.IO; global using System.Linq; global using System.Collections.Generic;"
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
  environment: ["GOCACHE={scratch}/.cache", "GOPATH={scratch}/.go", CGO_ENABLED=0, GO111MODULE=off, GOTOOLCHAIN=local, "GOMEMLIMIT={memory_mib}MiB"]
  reads: ["{root}/pkg", "{root}/src", "{root}/VERSION", "{root}/go.env"]
  utf8: true
  entry: 'func[[:space:]]+main[[:space:]]*\('
  canary: "package main\nfunc main() {}\n"
  out_of_memory: ["runtime: out of memory"]
