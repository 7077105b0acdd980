-- A Lianlian level. Leave `lianlian play` running on this file: it reloads each time you save.
-- `lianlian check` finds mistakes, and tells you whether the level can be won.

---@type Level
return {
  api = 3, -- the version of the Lua API that this file is written for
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

  -- To show your own words or pictures on the tiles, give each kind a face, or several in turn:
  -- faces = { [1] = { "cat", "猫" }, [2] = { picture = "art/egg.png" } },

  -- A button under the board. With `aim`, the player then picks a tile.
  buttons = { { id = "zap", name = "Zap a kind", icon = "bomb", uses = 1, aim = "tile" } },
  on_button = function(game, press)
    for _, tile in ipairs(game:tiles(game:get(press))) do
      game:burst(tile)
      game:remove(tile)
    end
  end,

  -- Hooks change the rules. Type `game:` in your editor to see what they can do.
  on_match = function(game, match)
    if match.turns == 2 then
      game:add_time(3)
      game:callout("+3 seconds")
    end
  end,
}
