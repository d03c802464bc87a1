    -- @BOARD_MHZ@ MHz * @MULTIPLY@ / @DIVIDE@ = @MHZ@ MHz
    @OUTPUT@_pll : block
        component @PRIMITIVE@
            generic (CLKIN_PERIOD : real; CLKFX_MULTIPLY : integer; CLKFX_DIVIDE : integer;
                     CLK_FEEDBACK : string);
            port (CLKIN, RST : in std_logic; CLKFX, LOCKED : out std_logic);
        end component;
        component BUFG
            port (I : in std_logic; O : out std_logic);
        end component;
        signal raw : std_logic;
    begin
        pll : @PRIMITIVE@
            generic map (CLKIN_PERIOD => @PERIOD_NS@, CLKFX_MULTIPLY => @MULTIPLY@,
                         CLKFX_DIVIDE => @DIVIDE@, CLK_FEEDBACK => "NONE")
            port map (CLKIN => board_clk, RST => '0', CLKFX => raw, LOCKED => @LOCKED@);
        global : BUFG port map (I => raw, O => @OUTPUT@);
    end block;
