    -- @BOARD_MHZ@ MHz * @MULTIPLY_F@ / @DIVIDE@ / @OUTPUT_DIVIDE_F@ = @MHZ@ MHz
    @OUTPUT@_pll : block
        component MMCME2_BASE
            generic (CLKIN1_PERIOD : real; CLKFBOUT_MULT_F : real; DIVCLK_DIVIDE : integer;
                     CLKOUT0_DIVIDE_F : real);
            port (CLKIN1, CLKFBIN, PWRDWN, RST : in std_logic;
                  CLKFBOUT, CLKOUT0, LOCKED : out std_logic);
        end component;
        component BUFG
            port (I : in std_logic; O : out std_logic);
        end component;
        signal feedback, raw : std_logic;
    begin
        pll : MMCME2_BASE
            generic map (CLKIN1_PERIOD => @PERIOD_NS@, CLKFBOUT_MULT_F => @MULTIPLY_F@,
                         DIVCLK_DIVIDE => @DIVIDE@, CLKOUT0_DIVIDE_F => @OUTPUT_DIVIDE_F@)
            port map (CLKIN1 => board_clk, CLKFBIN => feedback, PWRDWN => '0', RST => '0',
                      CLKFBOUT => feedback, CLKOUT0 => raw, LOCKED => @LOCKED@);
        global : BUFG port map (I => raw, O => @OUTPUT@);
    end block;
