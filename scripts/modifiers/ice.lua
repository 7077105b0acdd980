local each_board = require("each_board")

local ONE_IN = 5

---Ice alone must never end a game, so it cracks until a pair can go.
---@param game Game
local function keep_playable(game)
  if game:has_move() then return end
  for _, tile in ipairs(game:tiles()) do
    if tile.lock == "ice" then
      game:set_lock(tile, nil)
      game:message({ en = "No pair could go, so the ice cracked.", zh = "无牌可消，冰层裂开了。" })
      if game:has_move() then return end
    end
  end
end

---@param game Game
local function freeze(game)
  local tiles = game:tiles()
  for _ = 1, #tiles // ONE_IN do
    local tile = table.remove(tiles, game:random(1, #tiles))
    game:set_lock(tile, tile.lock or "ice")
  end
  keep_playable(game)
end

return each_board(freeze, {
  modifier = "ice",
  api = 3,
  game = "link",
  name = { en = "Ice", zh = "冰冻" },
  description = {
    en = "A frozen tile cannot be matched. A match beside it thaws it.",
    zh = "冰冻的牌不能消除；在它旁边消牌即可解冻。",
  },

  -- The dealer knows nothing of locks, so the player may need to shuffle.
  setup = function(level)
    level.shuffles = nil
  end,

  -- The pair has gone but nothing has fallen yet, so its neighbours are still beside it.
  on_match = function(game, match)
    for _, place in ipairs({ match.from, match.to }) do
      for _, tile in ipairs(game:neighbours(place)) do
        if tile.lock == "ice" then game:set_lock(tile, nil) end
      end
    end
  end,

  on_settle = keep_playable,
  -- An item or a shuffle can leave no pair too.
  on_stuck = keep_playable,
})
