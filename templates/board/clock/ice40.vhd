    -- @BOARD_MHZ@ MHz * @MULTIPLY@ / @TOTAL_DIVIDE@ = @MHZ@ MHz
    @OUTPUT@_pll : block
        component SB_PLL40_PAD
            generic (FEEDBACK_PATH : string; DIVR : bit_vector(3 downto 0);
                     DIVF : bit_vector(6 downto 0); DIVQ : bit_vector(2 downto 0);
                     FILTER_RANGE : bit_vector(2 downto 0));
            port (PACKAGEPIN, RESETB, BYPASS : in std_logic; PLLOUTGLOBAL, LOCK : out std_logic);
        end component;
    begin
        pll : SB_PLL40_PAD
            generic map (FEEDBACK_PATH => "SIMPLE", DIVR => "@DIVR@", DIVF => "@DIVF@",
                         DIVQ => "@DIVQ@", FILTER_RANGE => "@FILTER_RANGE@")
            port map (PACKAGEPIN => board_clk, RESETB => '1', BYPASS => '0',
                      PLLOUTGLOBAL => @OUTPUT@, LOCK => @LOCKED@);
    end block;
