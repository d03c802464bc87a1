#!/bin/sh
# @STAMP@. Makes output_files/@NAME@.sof for the @BOARD@.
set -e
cd "$(dirname "$0")"
quartus_sh --flow compile @NAME@
