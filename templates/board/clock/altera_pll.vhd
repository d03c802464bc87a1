    @OUTPUT@_pll : block
        component altera_pll
            generic (reference_clock_frequency : string; fractional_vco_multiplier : string;
                     operation_mode : string; number_of_clocks : integer;
                     output_clock_frequency0 : string);
            port (refclk, rst, fbclk : in std_logic; outclk : out std_logic_vector(0 downto 0);
                  locked : out std_logic);
        end component;
        signal outputs : std_logic_vector(0 downto 0);
    begin
        pll : altera_pll
            generic map (reference_clock_frequency => "@BOARD_MHZ@ MHz",
                         fractional_vco_multiplier => "true", operation_mode => "direct",
                         number_of_clocks => 1, output_clock_frequency0 => "@MHZ@ MHz")
            port map (refclk => board_clk, rst => '0', fbclk => '0', outclk => outputs,
                      locked => @LOCKED@);
        @OUTPUT@ <= outputs(0);
    end block;
