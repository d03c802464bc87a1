-- Replays a trace from standard input; sim/reference/trace.h has the format. Steps are long, so
-- that delays which synthesis would ignore have passed.
library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;
use std.textio.all;

entity porch_replay is
end entity;

architecture replay of porch_replay is
    constant strict : boolean := @STRICT@ = 1; -- an undefined output is a difference
    signal clk : std_logic := '0';
    signal stimulus : std_logic_vector(64 * @STIMULUS_WORDS@ - 1 downto 0) := (others => '0');
    signal response : std_logic_vector(64 * @RESPONSE_WORDS@ - 1 downto 0);
begin
    harness : entity work.porch_harness port map (clk, stimulus, response);

    process
        type words is file of integer;
        file trace : words open read_mode is "/dev/stdin";
        file result : text;
        variable next_stimulus : std_logic_vector(stimulus'range);
        variable expected : std_logic_vector(response'range);
        variable clocks, flags : integer;
        variable done, undefined : natural := 0;
        variable differs, is_undefined : boolean := false;
        variable text_line : line;

        procedure read_bits(bits : out std_logic_vector) is
            variable word : integer;
        begin
            for i in natural range 0 to bits'length / 32 - 1 loop
                read(trace, word);
                bits(32 * i + 31 downto 32 * i) := std_logic_vector(to_signed(word, 32));
            end loop;
        end procedure;

        procedure write_bits(bits : std_logic_vector) is
        begin
            write(text_line, ' ');
            for i in bits'range loop
                write(text_line, std_logic'image(to_x01z(bits(i)))(2));
            end loop;
        end procedure;

        procedure compare is
        begin
            is_undefined := false;
            for i in response'range loop
                if to_x01(response(i)) = 'X' and not strict then
                    is_undefined := true;
                elsif to_x01(response(i)) /= expected(i) then
                    differs := true;
                end if;
            end loop;
            if is_undefined and not differs then
                undefined := undefined + 1;
            end if;
        end procedure;
    begin
        records : while not endfile(trace) loop
            read(trace, clocks);
            read(trace, flags);
            read_bits(next_stimulus);
            read_bits(expected);
            stimulus <= next_stimulus;
            wait for 1 us;
            for i in 1 to clocks loop
                if response /= expected and flags mod 2 = 0 then
                    compare;
                    exit records when differs;
                end if;
                clk <= '1';
                wait for 1 us;
                clk <= '0';
                wait for 1 us;
                done := done + 1;
            end loop;
        end loop;

        write(text_line, integer'image(done) & " " & integer'image(undefined));
        if differs then
            write_bits(expected);
            write_bits(response);
        end if;
        file_open(result, "@RESULT@", write_mode);
        writeline(result, text_line);
        file_close(result);
        wait;
    end process;
end architecture;
