
function "@SYMBOL@"(l : @LEFT@; r : @RIGHT@) return @RESULT@ is
    use ieee.numeric_std.all;
    subtype unsigned is ieee.numeric_std.unsigned;
    subtype signed is ieee.numeric_std.signed;
    constant width : natural := @WIDTH@;
    variable a, b : @KIND@(width - 1 downto 0);
begin
    a := @A@;
    b := @B@;
    return @VALUE@;
end function;
