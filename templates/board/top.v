// @STAMP@. The top of @NAME@ on the @BOARD@.
// `core` is the design. `io` resets it, debounces its controls and fits its outputs to the board.
module @TOP@ (
@PORTS@
);
@NETS@
@BODY@endmodule
