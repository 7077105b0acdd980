-- Frozen tiles cannot be matched. A match thaws the tiles beside it.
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

---Ice alone must never end a game, so it cracks, at a price, until a pair can go.
---@param game Game
local function keep_playable(game)
  local ice = frozen(game:tiles())
  while #ice > 0 and not game:has_move() do
    game:set_lock(table.remove(ice, game:random(1, #ice)), nil)
    game:add_score(-CRACK_COST)
    game:message({ en = "No pair could go, so the ice cracked.", zh = "无牌可消，冰层裂开了。" })
  end
  game:set_counter({ en = "Ice", zh = "冰块" }, #ice)
end

---Freezes each tile that the level's layout marks with `*`.
---@param level Level
---@return Level
return function(level)
  local layout, places = marked(level.layout --[[@as string]])
  level.layout = layout

  function level.on_start(game)
    for _, place in ipairs(places) do
      game:set_lock(place, "ice")
    end
    keep_playable(game)
  end

  function level.on_match(game, match)
    for _, place in ipairs({ match.from, match.to }) do
      for _, tile in ipairs(frozen(game:neighbours(place))) do
        game:set_lock(tile, nil)
      end
    end
  end

  level.on_settle = keep_playable
  -- A shuffle has no hook, and may leave nothing but ice within reach.
  level.on_second = keep_playable
  return level
end
