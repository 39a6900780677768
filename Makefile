# For OpenBench: make EXE=name [EVALFILE=network.lnn] [FEATURES=tune]
EXE ?= lucena
SUFFIX := $(if $(filter Windows_NT,$(OS)),.exe)

# Cargo builds from another folder, so a relative path is made absolute.
export LUCENA_EVALFILE := $(abspath $(EVALFILE))

.PHONY: all
all:
	+cargo build --release --locked --target-dir target --features "$(FEATURES)"
	cp target/release/lucena$(SUFFIX) "$(EXE:.exe=)$(SUFFIX)"
