    @OUTPUT@ <= board_clk;
    @LOCKED@ <= '1';
