library ieee;
use ieee.std_logic_1164.all;

entity porch_harness is
    port (
        clk : in std_logic;
        stimulus : in std_logic_vector(64 * @STIMULUS_WORDS@ - 1 downto 0);
        response : out std_logic_vector(64 * @RESPONSE_WORDS@ - 1 downto 0) := (others => '0')
    );
end entity;

architecture wires of porch_harness is
@WIRES@begin
@STATEMENTS@
    porch_design : entity work.@TOP@ @PARAMETERS@ port map (@CONNECTIONS@
    );
end architecture;
