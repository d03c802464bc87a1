library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

-- Conversions that VHDL-93 lacks, and operators that have a result for every operand.
package @PACKAGE@ is
    function to_logic(condition : boolean) return std_logic;
    function to_logic(one_bit : unsigned) return std_logic;
    function to_word(one_bit : std_logic) return unsigned;
    function to_distance(amount : unsigned) return natural; -- of a shift; saturates
    function parity_of(word : unsigned) return std_logic;
    function quotient(a, b : unsigned) return unsigned; -- these four give 0 when b is 0
    function quotient(a, b : signed) return signed;
    function remainder(a, b : unsigned) return unsigned;
    function remainder(a, b : signed) return signed;
end package;

package body @PACKAGE@ is
    function to_logic(condition : boolean) return std_logic is
    begin
        if condition then
            return '1';
        else
            return '0';
        end if;
    end function;

    function to_logic(one_bit : unsigned) return std_logic is
    begin
        return one_bit(one_bit'left);
    end function;

    function to_word(one_bit : std_logic) return unsigned is
        variable word : unsigned(0 downto 0);
    begin
        word(0) := one_bit;
        return word;
    end function;

    function to_distance(amount : unsigned) return natural is
    begin
        if amount > 64 then
            return 64;
        else
            return to_integer(resize(amount, 7));
        end if;
    end function;

    function parity_of(word : unsigned) return std_logic is
        variable odd : std_logic := '0';
    begin
        for i in word'range loop
            odd := odd xor word(i);
        end loop;
        return odd;
    end function;

    function quotient(a, b : unsigned) return unsigned is
    begin
        if b = 0 then
            return to_unsigned(0, a'length);
        else
            return a / b;
        end if;
    end function;

    function quotient(a, b : signed) return signed is
    begin
        if b = 0 then
            return to_signed(0, a'length);
        else
            return a / b;
        end if;
    end function;

    function remainder(a, b : unsigned) return unsigned is
    begin
        if b = 0 then
            return to_unsigned(0, a'length);
        else
            return a rem b;
        end if;
    end function;

    function remainder(a, b : signed) return signed is
    begin
        if b = 0 then
            return to_signed(0, a'length);
        else
            return a rem b;
        end if;
    end function;
end package body;
