-- Frozen tiles cannot be matched. A match thaws the tiles beside it.
local hooks = require("hooks")
local marked = require("marked")

local CRACK_COST = 50

---@param tiles Tile[]
---@return Tile[]
local function frozen(tiles)
  local found = {}
  for _, tile in ipairs(tiles) do
    if tile.lock == "ice" then found[#found + 1] = tile end
  end
  return found
end

---@param game Game
local function count_ice(game)
  game:set_counter({ en = "Ice", zh = "冰块" }, #frozen(game:tiles()))
end

---Ice alone must never end a game, so it cracks, at a price, until a pair can go.
---@param game Game
local function crack(game)
  local ice = frozen(game:tiles())
  while #ice > 0 and not game:has_move() do
    game:set_lock(table.remove(ice, game:random(1, #ice)), nil)
    game:add_score(-CRACK_COST)
    game:sound("crack")
    game:message({ en = "No pair could go, so the ice cracked.", zh = "无牌可消，冰层裂开了。" })
  end
  count_ice(game)
end

---Freezes each tile that the level's layout marks with `*`.
---@param level Level
---@return Level
return function(level)
  local layout, places = marked(level.layout --[[@as string]])
  level.layout = layout

  hooks.add(level, "on_start", function(game)
    for _, place in ipairs(places) do
      game:set_lock(place, "ice")
    end
    count_ice(game)
  end)

  hooks.add(level, "on_match", function(game, match)
    for _, place in ipairs({ match.from, match.to }) do
      for _, tile in ipairs(frozen(game:neighbours(place))) do
        game:set_lock(tile, nil)
        game:sound("crack")
      end
    end
  end)

  hooks.after_removal(level, count_ice)
  hooks.add(level, "on_stuck", crack)
  return level
end
