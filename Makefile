# For OpenBench: make EXE=name [EVALFILE=network.lnn] [FEATURES=tune]
# `make pgo` takes the same settings, and makes a profile-guided binary for this kind of processor.
EXE ?= lucena
SUFFIX := $(if $(filter Windows_NT,$(OS)),.exe)
OUTPUT = "$(EXE:.exe=)$(SUFFIX)"
BUILD = cargo build --release --locked --features "$(FEATURES)"

# Cargo builds from another folder, so a relative path is made absolute.
export LUCENA_EVALFILE := $(abspath $(EVALFILE))

.PHONY: all pgo
all:
	+$(BUILD) --target-dir target
	cp target/release/lucena$(SUFFIX) $(OUTPUT)

# It must be of the compiler's own version of LLVM.
PROFDATA ?= $(shell rustc --print target-libdir)/../bin/llvm-profdata
PROFILES = $(CURDIR)/target/pgo/profiles
# Naming the target keeps the flags away from build scripts.
HOST = $(shell rustc --print host-tuple)
PGO_BUILD = $(BUILD) --target-dir target/pgo --target $(HOST)
PGO_BINARY = target/pgo/$(HOST)/release/lucena$(SUFFIX)

pgo:
	@"$(PROFDATA)" merge --help >/dev/null || \
	    { echo "Run 'rustup component add llvm-tools', or set PROFDATA to an llvm-profdata."; exit 1; }
	rm -rf "$(PROFILES)"
	+CARGO_ENCODED_RUSTFLAGS="-Cprofile-generate=$(PROFILES)" $(PGO_BUILD)
	$(PGO_BINARY) bench
	$(PGO_BINARY) bench --classical
	$(PGO_BINARY) perft 6 >/dev/null
	"$(PROFDATA)" merge -o "$(PROFILES)/all.profdata" "$(PROFILES)"
	+CARGO_ENCODED_RUSTFLAGS="-Cprofile-use=$(PROFILES)/all.profdata" $(PGO_BUILD)
	cp $(PGO_BINARY) $(OUTPUT)
