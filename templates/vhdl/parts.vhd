-- The value of a generic as Verilog would write it.
library ieee;
use ieee.std_logic_1164.all;

package porch_parts is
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
end package body;
