# For OpenBench: make EXE=name [EVALFILE=network.lnn] [FEATURES=tune]
# `make pgo` is profile-guided, which docs/performance.md shows to be no gain on some processors.
EXE ?= lucena
SUFFIX := $(if $(filter Windows_NT,$(OS)),.exe)
OUTPUT = "$(EXE:.exe=)$(SUFFIX)"
BUILD = cargo build --release --locked --features "$(FEATURES)"

# Cargo builds from another folder, so a relative path is made absolute.
export LUCENA_EVALFILE := $(abspath $(EVALFILE))

# It must be of the compiler's own version of LLVM.
PROFDATA ?= $(shell rustc --print target-libdir)/../bin/llvm-profdata$(SUFFIX)
PROFILES = $(CURDIR)/target/pgo/profiles
# Naming the target keeps the flags away from build scripts.
HOST = $(shell rustc --print host-tuple)
PGO_BUILD = $(BUILD) --target-dir target/pgo --target $(HOST) \
    --config "target.$(HOST).rustflags=['$(1)']"
PGO_BINARY = target/pgo/$(HOST)/release/lucena$(SUFFIX)

.PHONY: all plain pgo
all: plain

plain:
	+$(BUILD) --target-dir target
	cp target/release/lucena$(SUFFIX) $(OUTPUT)

# A sparse profile leaves out the code for other processors, which would otherwise count as cold.
pgo:
	@"$(PROFDATA)" merge --help >/dev/null || \
	    { echo "Run 'rustup component add llvm-tools', or set PROFDATA to an llvm-profdata."; exit 1; }
	rm -rf "$(PROFILES)"
	+$(call PGO_BUILD,-Cprofile-generate=$(PROFILES))
	$(PGO_BINARY) bench
	$(PGO_BINARY) bench --classical
	$(PGO_BINARY) perft 6 >/dev/null
	"$(PROFDATA)" merge --sparse -o "$(PROFILES)/all.profdata" "$(PROFILES)"
	+$(call PGO_BUILD,-Cprofile-use=$(PROFILES)/all.profdata)
	cp $(PGO_BINARY) $(OUTPUT)
