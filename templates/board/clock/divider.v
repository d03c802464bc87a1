    // @BOARD_MHZ@ MHz / @TOTAL_DIVIDE@ = @MHZ@ MHz
    reg [@COUNT_BITS@-1:0] @OUTPUT@_count = 0;
    reg @OUTPUT@_raw = 1'b0;
    always @(posedge board_clk) begin
        if (@OUTPUT@_count == @OUTPUT_DIVIDE@ - 1) begin
            @OUTPUT@_count <= 0;
            @OUTPUT@_raw <= ~@OUTPUT@_raw;
        end else begin
            @OUTPUT@_count <= @OUTPUT@_count + 1'b1;
        end
    end
    assign @OUTPUT@ = @OUTPUT@_raw;
    assign @LOCKED@ = 1'b1;
