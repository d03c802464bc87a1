-- @STAMP@. The top of @NAME@ on the @BOARD@.
-- `core` is the design. `io` resets it, debounces its controls and fits its outputs to the board.
library ieee;
use ieee.std_logic_1164.all;

entity @TOP@ is
    port (
@PORTS@);
end entity;

architecture structure of @TOP@ is
@NETS@begin
@BODY@end architecture;
