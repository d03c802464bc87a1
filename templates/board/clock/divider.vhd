    -- @BOARD_MHZ@ MHz / @TOTAL_DIVIDE@ = @MHZ@ MHz
    @OUTPUT@_pll : block
        signal count : natural range 0 to @OUTPUT_DIVIDE@ - 1 := 0;
        signal level : std_logic := '0';
    begin
        process (board_clk) begin
            if rising_edge(board_clk) then
                if count = @OUTPUT_DIVIDE@ - 1 then
                    count <= 0;
                    level <= not level;
                else
                    count <= count + 1;
                end if;
            end if;
        end process;
        @OUTPUT@ <= level;
        @LOCKED@ <= '1';
    end block;
