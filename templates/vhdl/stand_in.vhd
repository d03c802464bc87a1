library ieee;
use ieee.std_logic_1164.all;
use work.porch_simulation.all;

entity @NAME@ is
    generic (porch_unused : boolean);
    port (@PORTS@);
end entity;

architecture cells of @NAME@ is
    signal n : word(@NETS@ downto 0) := (others => '0');
    signal filling : std_logic := '0';
@DECLARATIONS@begin
    filling <= '1' after lag / 8;
@STATEMENTS@end architecture;
