-- A Lianlian level. Leave `lianlian play` running on this file: it reloads each time you save.
-- `lianlian check` finds mistakes, and tells you whether the level can be won.

---@type Level
return {
  name = "NAME", -- or { en = "...", zh = "..." }
  description = "Links with two turns earn time.",

  -- `?` is a dealt tile, `.` is empty, `#` is a wall, and a number is a tile of that kind.
  -- For a plain rectangle, write `rows = 6, cols = 10` instead.
  layout = [[
    . ? ? ? ? ? ? .
    ? ? ? ? ? ? ? ?
    ? ? ? # # ? ? ?
    ? ? ? ? ? ? ? ?
    . ? ? ? ? ? ? .
  ]],
  tiles = 6,        -- how many kinds, or which: { 2, 5, 9 }
  time_limit = 90,  -- in seconds; leave it out for no clock
  gravity = "none", -- try "down", "left" or "in_horizontal"

  -- Hooks change the rules. Type `game:` in your editor to see what they can do.
  on_match = function(game, match)
    if match.turns == 2 then
      game:add_time(3)
      game:message("+3 seconds")
    end
  end,
}
