-- What porch's edits to a design rely on.
library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

package porch_parts is
    -- The value of a generic as Verilog would write it.
    function as_text(value : string) return string;
    function as_text(value : boolean) return string;
    function as_text(value : integer) return string;
    function as_number(value : integer) return string;
    function as_number(value : real) return string;
    function as_number(value : boolean) return string;
    function as_number(value : bit) return string;
    function as_number(value : std_ulogic) return string;
    function as_number(value : bit_vector) return string;
    function as_number(value : std_logic_vector) return string;
    function as_number(value : string) return string;

    -- For operators that stand in for GHDL's. Both operands have one width.
    function low_bits(a : unsigned; width : natural) return unsigned;
    function low_bits(a : signed; width : natural) return unsigned;
    function remainder(a, b : unsigned) return unsigned;
    function remainder(a, b : signed) return signed;
    function modulo(a, b : unsigned) return unsigned;
    function modulo(a, b : signed) return signed;
end package;

package body porch_parts is
    function as_text(value : string) return string is
    begin
        return '"' & value & '"';
    end function;

    function as_text(value : boolean) return string is
    begin
        if value then
            return """TRUE""";
        end if;
        return """FALSE""";
    end function;

    function as_text(value : integer) return string is
    begin
        return as_text(integer'image(value));
    end function;

    function as_number(value : integer) return string is
    begin
        return integer'image(value);
    end function;

    -- Nine digits and a power of ten.
    function as_number(value : real) return string is
        variable digits : real := value;
        variable exponent : integer := 0;
    begin
        while digits >= 1.0e9 or digits <= -1.0e9 loop
            digits := digits / 10.0;
            exponent := exponent + 1;
        end loop;
        while digits < 1.0e8 and digits > -1.0e8 and exponent > -20 loop
            digits := digits * 10.0;
            exponent := exponent - 1;
        end loop;
        return integer'image(integer(digits)) & ".0e" & integer'image(exponent);
    end function;

    function as_number(value : boolean) return string is
    begin
        if value then
            return "1";
        end if;
        return "0";
    end function;

    function as_number(value : bit) return string is
    begin
        return as_number(value = '1');
    end function;

    function as_number(value : std_ulogic) return string is
    begin
        return as_number(boolean'(value = '1'));
    end function;

    function as_number(value : bit_vector) return string is
        constant bits : bit_vector(1 to value'length) := value;
        variable digits : string(bits'range) := (others => '0');
    begin
        for i in bits'range loop
            if bits(i) = '1' then
                digits(i) := '1';
            end if;
        end loop;
        return integer'image(value'length) & "'b" & digits;
    end function;

    function as_number(value : std_logic_vector) return string is
    begin
        return as_number(to_bitvector(value));
    end function;

    function as_number(value : string) return string is
    begin
        return as_text(value);
    end function;

    function low_bits(a : unsigned; width : natural) return unsigned is
    begin
        return resize(a, width);
    end function;

    function low_bits(a : signed; width : natural) return unsigned is
    begin
        return resize(unsigned(a), width);
    end function;

    function remainder(a, b : unsigned) return unsigned is
    begin
        return a - resize(a / b * b, a'length);
    end function;

    function remainder(a, b : signed) return signed is
    begin
        return a - resize(a / b * b, a'length);
    end function;

    function modulo(a, b : unsigned) return unsigned is
    begin
        return remainder(a, b);
    end function;

    function modulo(a, b : signed) return signed is
        constant zero : signed(a'range) := (others => '0');
        variable rest : signed(a'range);
    begin
        rest := remainder(a, b);
        if (rest < zero and b > zero) or (rest > zero and b < zero) then
            rest := rest + b;
        end if;
        return rest;
    end function;
end package body;
