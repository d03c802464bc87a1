#!/bin/sh
# @STAMP@. Makes @NAME@.bin for the @BOARD@. To load it:
#   openFPGALoader -b @FLASH@ @NAME@.bin
set -e
cd "$(dirname "$0")"
yosys -q -s synthesis.ys
nextpnr-ice40 --@DEVICE@ --package @PACKAGE@ --freq @MHZ@ --seed "${SEED:-1}" \
    --pcf @PCF@ --json @NAME@.json --asc @NAME@.asc
icepack @NAME@.asc @NAME@.bin
