VERSION := 0.1.0
BUILD ?= build
CFLAGS ?= -O2 -g
# For checks: `make WERROR=1`, `make SANITIZE=address,undefined BUILD=build/sanitized`.
WERROR ?=
SANITIZE ?=
# End-to-end suites to leave out: `make test WITHOUT="runtime stress"`, or WITHOUT=% for all.
WITHOUT :=

ifeq ($(origin CC),default)
CC := gcc
endif
export CC CXX CPPFLAGS NO_INSTALL
MAKEFLAGS += --no-builtin-rules --no-print-directory
.DELETE_ON_ERROR:
.SECONDARY:

WARNINGS := -Wall -Wextra -Wshadow $(if $(WERROR),-Werror)
SANITIZERS := $(if $(SANITIZE),-fsanitize=$(SANITIZE) -fno-sanitize-recover=all)
# Before version 20, Clang objects to NULL + 0, which is the start and the end of an empty array.
SANITIZERS += $(if $(findstring fuzzer,$(SANITIZE)),-fno-sanitize=pointer-overflow)
LANGUAGE := -std=gnu11 -isystem /usr/include/libxml2 -D_GNU_SOURCE -DGAUNTLET_VERSION='"$(VERSION)"'
LIBRARIES := -lyaml -ljansson -lseccomp -lnettle -lgmp -larchive -lcmark-gfm-extensions -lcmark-gfm -licuuc -lcsv -lxml2 -lstdc++ -lm
PARALLEL = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc))
GAUNTLET := $(BUILD)/gauntlet

objects = $(patsubst %,$(BUILD)/$(1)/%.o,$(basename $(2)))
# judge/ and a puzzle see their own headers and the kit's only.
puzzle_of = $(firstword $(subst _, ,$(basename $(if $(filter tests/% bench/%,$(1)),$(notdir $(1)),$(word 2,$(subst /, ,$(1)))))))
includes = $(if $(wildcard generator/$(call puzzle_of,$(1))/*.c),$(addprefix -I,generator/kit $(addsuffix /$(call puzzle_of,$(1)),generator reference)),-Ijudge -Igenerator/kit) \
	$(if $(filter tests/% bench/%,$(1)),-Ijudge -Itests)

.PHONY: all program demo test test-slow suites bench benchmarks fuzz lint format install uninstall deb dist clean
all:
	@scripts/packages check build
	@$(MAKE) $(PARALLEL) program

program: $(GAUNTLET)
	@:

# What goes into other programs is built plain, whatever the judge's own flags are.
LAUNCHER_SOURCES := $(wildcard judge/run/sandbox/launcher/*.c)
SUPPORT_SOURCES := $(wildcard judge/run/sandbox/support/*.c)
PARSER_SOURCES := $(wildcard judge/run/syntax/support/clang/*.c) judge/base/memory.c judge/base/text.c
CHECKTESTDATA_SOURCES := $(wildcard judge/run/toolchain/support/checktestdata/*.c) judge/base/memory.c judge/base/text.c
RESIDENT_SOURCES := $(if $(filter x86_64-%,$(shell $(CC) -dumpmachine)),$(wildcard judge/run/sandbox/support/resident/*.c))
KIT_SOURCES := $(wildcard generator/kit/*.c generator/kit/*.cpp)
JUDGE_SOURCES := $(filter-out judge/run/sandbox/fork_server.c $(LAUNCHER_SOURCES) $(SUPPORT_SOURCES),$(wildcard judge/*/*.c judge/*/*/*.c judge/*/*/*/*.c))

$(BUILD)/plain/%.o: %.c
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(CC) $(LANGUAGE) $(call includes,$<) $(CPPFLAGS) $(WARNINGS) -O2 -fPIE -fno-stack-protector -MMD -MP -c $< -o $@

$(BUILD)/plain/%.o: %.cpp
	@mkdir -p $(@D)
	@echo "CXX $<"
	@$(CXX) -std=c++17 -Igenerator/kit $(CPPFLAGS) $(WARNINGS) -O2 -fPIE -MMD -MP -c $< -o $@

$(BUILD)/objects/%.o: %.c
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(CC) $(LANGUAGE) $(call includes,$<) $(CPPFLAGS) $(WARNINGS) $(CFLAGS) $(SANITIZERS) -MMD -MP -c $< -o $@

$(BUILD)/launcher: $(call objects,plain,$(LAUNCHER_SOURCES))
	@$(CC) -static -s $^ -o $@

# It loads libclang when it runs.
$(BUILD)/parse-clang: $(call objects,plain,$(PARSER_SOURCES))
	@$(CC) -s $(LDFLAGS) $^ -ljansson -ldl -o $@

$(BUILD)/checktestdata: $(call objects,plain,$(CHECKTESTDATA_SOURCES))
	@$(CC) -s $(LDFLAGS) $^ -lgmp -o $@

# One object, which calls no library function and exports no name.
$(call objects,plain,$(RESIDENT_SOURCES)): LANGUAGE += -ffreestanding
$(BUILD)/fork-server.o: $(call objects,plain,judge/run/sandbox/fork_server.c $(RESIDENT_SOURCES))
	@$(CC) -r -nostdlib $^ -o $@
	@objcopy --localize-hidden $@

# The same for fork_server.py to load. It has nothing in it where there are no residents.
$(BUILD)/resident.so: $(call objects,plain,$(RESIDENT_SOURCES) $(if $(RESIDENT_SOURCES),judge/run/sandbox/support/resident/library/exports.c))
	@$(CC) -shared -nostdlib -s -Wl,-z,now,-z,noexecstack $^ -x c /dev/null -o $@

$(BUILD)/support.a: $(call objects,plain,$(SUPPORT_SOURCES))
$(BUILD)/libgauntlet-kit.a: $(call objects,plain,$(KIT_SOURCES))
$(BUILD)/support.a $(BUILD)/libgauntlet-kit.a:
	@rm -f $@
	@$(AR) rcsD $@ $^

# What an exported description's validator is built from.
VALIDATOR_SOURCES := $(wildcard $(addprefix judge/description/,*.[ch] syntax/*.[ch] rules/*.[ch] big/*.[ch]) $(addprefix judge/base/,text.[ch] memory.[ch] error.[ch]))
ASSETS := launcher=$(BUILD)/launcher fork-server.o=$(BUILD)/fork-server.o resident.so=$(BUILD)/resident.so \
	support.a=$(BUILD)/support.a kit.a=$(BUILD)/libgauntlet-kit.a kit.h=generator/kit/gauntlet/kit.h \
	languages.yaml=judge/workspace/config/languages.yaml fork_server.py=judge/run/sandbox/support/fork_server.py \
	parse-clang=$(BUILD)/parse-clang checktestdata=$(BUILD)/checktestdata warm_up.hpp=judge/run/toolchain/support/warm_up.hpp \
	$(foreach file,$(sort $(wildcard judge/run/syntax/support/*.py)),$(notdir $(file))=$(file)) \
	gauntlet_board.py=judge/search/switchboard/support/gauntlet_board.py \
	inspect_run.py=judge/search/debug/support/inspect_run.py \
	gauntlet_board.h=judge/search/switchboard/support/gauntlet_board.h \
	testlib_adapter.c=judge/package/icpc/support/testlib_adapter.c \
	$(foreach file,watch.py watch.cjs GauntletWatch.java,$(file)=judge/run/sandbox/support/$(file)) \
	$(foreach file,$(sort $(wildcard generator/kit/*.[ch])),kit/$(notdir $(file))=$(file)) \
	$(foreach file,$(sort $(VALIDATOR_SOURCES)),validator/$(notdir $(file))=$(file)) \
	$(foreach file,$(sort $(wildcard judge/statement/phrases/*)),phrases/$(notdir $(file))=$(file)) \
	$(foreach file,$(sort $(wildcard judge/report/page/*)),$(notdir $(file))=$(file)) \
	$(foreach file,$(sort $(shell find docs/starter -type f)),$(file:docs/%=%)=$(file))

$(BUILD)/assets.o: $(foreach pair,$(ASSETS),$(word 2,$(subst =, ,$(pair)))) scripts/embed Makefile
	@scripts/embed $(ASSETS) > $(BUILD)/assets.s
	@$(CC) -c $(BUILD)/assets.s -o $@

$(BUILD)/judge.a: $(call objects,objects,$(filter-out judge/cli/main.c,$(JUDGE_SOURCES))) $(BUILD)/assets.o
	@rm -f $@
	@$(AR) qcsD $@ $^

$(GAUNTLET): $(BUILD)/objects/judge/cli/main.o $(BUILD)/judge.a $(BUILD)/libgauntlet-kit.a
	@echo "LINK $@"
	@$(CC) $(CFLAGS) $(SANITIZERS) $(LDFLAGS) -Wl,--as-needed $^ $(LIBRARIES) -o $@

demo:
	@scripts/packages install demo
	@$(MAKE) $(PARALLEL) program
	@scripts/demo $(GAUNTLET)

# A suite that is named after a puzzle is linked with it; the others with the judge.
PUZZLES := $(filter-out kit,$(notdir $(wildcard generator/*)))
puzzle_sources = $(filter-out %/generator.c %/reference.c,$(wildcard generator/$(1)/*.c reference/$(1)/*.c))
KIT_OBJECTS := $(call objects,objects,$(filter %.c,$(KIT_SOURCES))) $(BUILD)/plain/generator/kit/pcg.o
LINK = @echo "LINK $@"; $(CC) $(CFLAGS) $(SANITIZERS) $(LDFLAGS) -Wl,--as-needed $^ $(LIBRARIES) -o $@
SUITES := $(patsubst %.c,$(BUILD)/%,$(filter-out $(WITHOUT:%=tests/e2e/%_test.c),$(wildcard tests/e2e/*_test.c tests/unit/*_test.c)))
HARNESS := $(call objects,objects,$(wildcard tests/harness/*.c))
FUZZ_SOURCES := $(wildcard tests/fuzz/*.c)

$(SUITES): LIBRARIES += -lcmocka
$(BUILD)/tests/%: $(BUILD)/objects/tests/%.o $(HARNESS) $(call objects,objects,$(FUZZ_SOURCES)) $(KIT_OBJECTS) $(BUILD)/judge.a
	@mkdir -p $(@D)
	$(LINK)

define puzzle_rules
$(BUILD)/tests/unit/$(1)_test $(BUILD)/bench/$(1): $(BUILD)/%: $(BUILD)/objects/%.o $(call objects,objects,$(call puzzle_sources,$(1))) $(KIT_OBJECTS)
	@mkdir -p $$(@D)
	$$(LINK)
endef
$(foreach puzzle,$(PUZZLES),$(eval $(call puzzle_rules,$(puzzle))))

suites: $(GAUNTLET) $(SUITES)
	@:

# tests/slow says which tests are slow. A puzzle's own suite is quick or slow as a whole.
PUZZLE_SUITES := $(PUZZLES:%=$(BUILD)/tests/unit/%_test)
QUICK_PUZZLE_SUITES := $(BUILD)/tests/unit/doors_test
test: TESTS := quick
test: LEFT_OUT := $(filter-out $(QUICK_PUZZLE_SUITES),$(PUZZLE_SUITES))
test-slow: TESTS := slow
test-slow: LEFT_OUT := $(QUICK_PUZZLE_SUITES)
test test-slow:
	@scripts/packages install test
	@$(MAKE) $(PARALLEL) suites
	@GAUNTLET=$(GAUNTLET) TESTS=$(TESTS) tests/run $(filter-out $(LEFT_OUT),$(SUITES))

PUZZLE_BENCHES := $(patsubst %.c,$(BUILD)/%,$(wildcard $(PUZZLES:%=bench/%.c)))

$(BUILD)/bench/judge: $(call objects,objects,$(wildcard bench/judge/*.c) tests/harness/process.c) $(BUILD)/judge.a $(BUILD)/libgauntlet-kit.a
	@mkdir -p $(@D)
	$(LINK)

benchmarks: $(GAUNTLET) $(BUILD)/bench/judge $(PUZZLE_BENCHES)
	@:

# ONLY=NAME runs one section.
bench:
	@scripts/packages install bench
	@$(MAKE) $(PARALLEL) benchmarks
	@$(BUILD)/bench/judge $(BUILD) $(ONLY)

FUZZ_SECONDS ?= 30
FUZZERS := $(patsubst tests/fuzz/%.c,$(BUILD)/fuzzers/%,$(FUZZ_SOURCES))

$(BUILD)/fuzzers/%: $(BUILD)/objects/tests/fuzz/%.o $(KIT_OBJECTS) $(BUILD)/judge.a
	@mkdir -p $(@D) $@.corpus
	$(LINK) -fsanitize=fuzzer -Wl,--defsym=LLVMFuzzerTestOneInput=fuzz_$*

ifeq ($(findstring fuzzer,$(SANITIZE)),)
fuzz:
	@$(MAKE) $(PARALLEL) fuzz CC=clang BUILD=$(BUILD)/fuzz SANITIZE=fuzzer-no-link,address,undefined
else
fuzz: $(FUZZERS)
	@cp config.yaml $(BUILD)/fuzzers/config.corpus/
	@cp tests/fixtures/descriptions/* $(BUILD)/fuzzers/description.corpus/
	@cp tests/fixtures/statements/* $(BUILD)/fuzzers/statement.corpus/
	@for fuzzer in $^; do echo "FUZZ $$fuzzer"; \
		$$fuzzer -max_total_time=$(FUZZ_SECONDS) -max_len=4096 -verbosity=0 -print_final_stats=1 \
			-artifact_prefix=$$fuzzer. $$fuzzer.corpus || exit; done
endif

# Solutions and fixtures are data, written as contestants write.
LINTED := $(shell find judge generator reference tests bench docs -name fixtures -prune -o -name submissions -prune -o \
	\( -name '*.[ch]' -o -name '*.cpp' \) -print 2>/dev/null)

PYTHON_SOURCES := $(wildcard judge/*/*/support/*.py)

# The analyser's default depth takes five times as long.
TIDY_DEPTH := -Xclang -analyzer-config -Xclang max-nodes=30000

$(BUILD)/tidy/%.ok: % .clang-tidy $(filter %.h,$(LINTED))
	@echo "TIDY $<"
	@clang-tidy --quiet $< -- $(if $(filter %.c,$<),$(LANGUAGE) $(call includes,$<),-std=c++17) -Igenerator/kit $(CPPFLAGS) $(TIDY_DEPTH) 2>/dev/null
	@mkdir -p $(@D)
	@touch $@

lint:
	scripts/layers
	@clang-format --dry-run --Werror $(LINTED)
	tsc --allowJs --checkJs --noEmit --noUnusedLocals --target es2020 --lib es2020,dom,dom.iterable \
		--typeRoots judge/report/page judge/report/page/page.js tests/e2e/page_checks.js tests/e2e/node.d.ts \
		judge/run/sandbox/support/watch.cjs
	javac -Xlint:all -Werror -d $(BUILD)/java judge/run/sandbox/support/GauntletWatch.java
	ruff check --quiet --no-cache $(PYTHON_SOURCES)
	mypy --strict --no-error-summary --cache-dir $(BUILD)/mypy $(PYTHON_SOURCES)
	shellcheck .ci/* tests/run scripts/* docs/completion/gauntlet.bash
	@$(MAKE) $(PARALLEL) -k $(patsubst %,$(BUILD)/tidy/%.ok,$(filter-out %.h,$(LINTED)))

format:
	@clang-format -i $(LINTED)

PREFIX ?= /usr/local
INSTALLED_FILES := bin/gauntlet include/gauntlet/kit.h lib/libgauntlet-kit.a lib/pkgconfig/gauntlet-kit.pc \
	share/man/man1/gauntlet.1 share/bash-completion/completions/gauntlet share/zsh/site-functions/_gauntlet
BUNDLED := config.yaml generator reference submissions cases
ROOT = "$(DESTDIR)$(PREFIX)"

install: all
	@scripts/manual $(GAUNTLET) > $(BUILD)/gauntlet.1
	@printf '%s\n' 'prefix=$(PREFIX)' 'Name: gauntlet-kit' 'Version: $(VERSION)' \
		'Description: Random numbers, grids and a strict reader for problem programs' \
		'Cflags: -I$${prefix}/include' 'Libs: -L$${prefix}/lib -lgauntlet-kit -lstdc++' > $(BUILD)/gauntlet-kit.pc
	install -D -m 755 $(GAUNTLET) $(ROOT)/bin/gauntlet
	install -D -m 644 generator/kit/gauntlet/kit.h $(ROOT)/include/gauntlet/kit.h
	install -D -m 644 $(BUILD)/libgauntlet-kit.a $(ROOT)/lib/libgauntlet-kit.a
	install -D -m 644 $(BUILD)/gauntlet-kit.pc $(ROOT)/lib/pkgconfig/gauntlet-kit.pc
	install -D -m 644 $(BUILD)/gauntlet.1 $(ROOT)/share/man/man1/gauntlet.1
	install -D -m 644 docs/completion/gauntlet.bash $(ROOT)/share/bash-completion/completions/gauntlet
	install -D -m 644 docs/completion/gauntlet.zsh $(ROOT)/share/zsh/site-functions/_gauntlet
	rm -rf $(ROOT)/share/gauntlet $(ROOT)/share/doc/gauntlet
	install -d $(ROOT)/share/gauntlet $(ROOT)/share/doc/gauntlet/docs
	cp -R $(BUNDLED) $(ROOT)/share/gauntlet
	chmod -R u=rwX,go=rX $(ROOT)/share/gauntlet
	install -m 644 README.md CHANGELOG.md $(ROOT)/share/doc/gauntlet
	install -m 644 docs/*.md docs/*.png docs/*.c $(ROOT)/share/doc/gauntlet/docs

uninstall:
	rm -f $(addprefix $(ROOT)/,$(INSTALLED_FILES))
	rm -rf $(ROOT)/share/gauntlet $(ROOT)/share/doc/gauntlet $(ROOT)/include/gauntlet

deb:
	@rm -rf $(BUILD)/deb
	@umask 022 && $(MAKE) -s install PREFIX=/usr DESTDIR=$(BUILD)/deb
	@umask 022 && scripts/deb $(BUILD)/deb $(VERSION) $(BUILD)

dist:
	@mkdir -p $(BUILD)
	tar -czf $(BUILD)/gauntlet-$(VERSION).tar.gz --sort=name --owner=0 --group=0 --transform 's,^,gauntlet-$(VERSION)/,S' \
		Makefile README.md CHANGELOG.md .ci .clang-format .clang-tidy bench docs judge scripts tests $(BUNDLED)

clean:
	rm -rf $(BUILD)

-include $(shell find $(BUILD)/objects $(BUILD)/plain -name '*.d' 2>/dev/null)
