-- @NAME@: a square that four buttons steer over a chequered floor, at 640x480.
library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

entity @NAME@ is
    port (
        clk                   : in  std_logic;  -- 25.175 MHz: one clock is one pixel
        reset                 : in  std_logic;
        up, down, left, right : in  std_logic;
        vga_hs, vga_vs        : out std_logic;
        vga_r, vga_g, vga_b   : out std_logic_vector(3 downto 0)
    );
end entity;

architecture rtl of @NAME@ is
    constant SIZE  : natural := 32;  -- pixels
    constant SPEED : natural := 4;   -- pixels a frame
    constant X_MAX : natural := 640 - SIZE;
    constant Y_MAX : natural := 480 - SIZE;

    signal beam_x, beam_y : unsigned(9 downto 0) := (others => '0');
    signal x              : unsigned(9 downto 0) := to_unsigned(X_MAX / 2, 10);
    signal y              : unsigned(9 downto 0) := to_unsigned(Y_MAX / 2, 10);
    signal pixel          : std_logic_vector(11 downto 0) := x"000";
    signal hs, vs         : std_logic := '1';
begin
    -- The beam: 800 clocks a line and 525 lines a frame.
    scan : process (clk)
    begin
        if rising_edge(clk) then
            if reset = '1' then
                beam_x <= (others => '0');
                beam_y <= (others => '0');
            elsif beam_x = 799 then
                beam_x <= (others => '0');
                if beam_y = 524 then
                    beam_y <= (others => '0');
                else
                    beam_y <= beam_y + 1;
                end if;
            else
                beam_x <= beam_x + 1;
            end if;
        end if;
    end process;

    -- The square's top left corner moves once a frame, below the screen, so that nothing tears.
    steer : process (clk)
    begin
        if rising_edge(clk) then
            if reset = '1' then
                x <= to_unsigned(X_MAX / 2, 10);
                y <= to_unsigned(Y_MAX / 2, 10);
            elsif beam_x = 799 and beam_y = 480 then
                if left = '1' and right = '0' and x > 0 then x <= x - SPEED; end if;
                if right = '1' and left = '0' and x < X_MAX then x <= x + SPEED; end if;
                if up = '1' and down = '0' and y > 0 then y <= y - SPEED; end if;
                if down = '1' and up = '0' and y < Y_MAX then y <= y + SPEED; end if;
            end if;
        end if;
    end process;

    -- Sync and colour go through registers together. A colour is x"RGB".
    paint : process (clk)
    begin
        if rising_edge(clk) then
            hs <= '1';
            vs <= '1';
            if beam_x >= 656 and beam_x < 752 then hs <= '0'; end if;
            if beam_y >= 490 and beam_y < 492 then vs <= '0'; end if;

            if beam_x >= 640 or beam_y >= 480 then
                pixel <= x"000";
            elsif beam_x >= x and beam_x < x + SIZE and beam_y >= y and beam_y < y + SIZE then
                pixel <= x"F80";
            elsif beam_x(5) /= beam_y(5) then
                pixel <= x"124";
            else
                pixel <= x"235";
            end if;
        end if;
    end process;

    vga_hs <= hs;
    vga_vs <= vs;
    vga_r  <= pixel(11 downto 8);
    vga_g  <= pixel(7 downto 4);
    vga_b  <= pixel(3 downto 0);
end architecture;
