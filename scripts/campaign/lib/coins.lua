local hooks = require("hooks")
local marked = require("marked")

---Puts a coin on each tile that the level's layout marks with `*`. Matching the tile pays `worth`.
---@param worth integer
---@param level Level
---@return Level
return function(worth, level)
  local layout, places = marked(level.layout --[[@as string]])
  level.layout = layout

  ---@param game Game
  ---@return integer
  local function count_coins(game)
    local count = 0
    for _, tile in ipairs(game:tiles()) do
      if tile.badge == "coin" then count = count + 1 end
    end
    game:set_counter({ en = "Coins left", zh = "剩余金币" }, count)
    return count
  end

  local coins = 0

  hooks.add(level, "on_start", function(game)
    for _, place in ipairs(places) do
      game:set_badge(place, "coin")
    end
    coins = count_coins(game)
  end)

  hooks.after_removal(level, function(game)
    local before = coins
    coins = count_coins(game)
    game:add_score(worth * (before - coins))
    if coins < before then game:sound("coin") end
  end)

  return level
end
