    -- @BOARD_MHZ@ MHz * @MULTIPLY@ / @TOTAL_DIVIDE@ = @MHZ@ MHz
    @OUTPUT@_pll : block
        component altpll
            generic (intended_device_family : string; operation_mode : string;
                     compensate_clock : string; inclk0_input_frequency : natural;
                     clk0_multiply_by : natural; clk0_divide_by : natural; width_clock : natural);
            port (inclk : in std_logic_vector(1 downto 0); clk : out std_logic_vector(4 downto 0);
                  locked : out std_logic);
        end component;
        signal inputs : std_logic_vector(1 downto 0);
        signal outputs : std_logic_vector(4 downto 0);
    begin
        inputs <= '0' & board_clk;
        pll : altpll
            generic map (intended_device_family => "MAX 10", operation_mode => "NORMAL",
                         compensate_clock => "CLK0", inclk0_input_frequency => @PERIOD_PS@,
                         clk0_multiply_by => @MULTIPLY@, clk0_divide_by => @TOTAL_DIVIDE@,
                         width_clock => 5)
            port map (inclk => inputs, clk => outputs, locked => @LOCKED@);
        @OUTPUT@ <= outputs(0);
    end block;
