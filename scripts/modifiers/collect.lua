local KINDS_WANTED = 2

local has_stars = false

---Counts the stars themselves, since a tile can also go with one of another kind, or by an item.
---@param game Game
local function tally(game)
  local left = 0
  for _, tile in ipairs(game:tiles()) do
    if tile.badge == "star" then left = left + 1 end
  end
  game:set_counter({ en = "To collect", zh = "待收集" }, left)
  if has_stars and left == 0 then game:win({ en = "All collected!", zh = "收集完成！" }) end
end

---@type Modifier
return {
  modifier = "collect",
  api = 3,
  game = "link",
  name = { en = "Collect", zh = "收集" },
  description = {
    en = "Win by matching every tile with a star. The rest may stay.",
    zh = "消掉所有带星的牌即可获胜，其余的牌可以留下。",
  },

  -- Clearing the board collects them all, so whatever could be won still can be.
  on_start = function(game)
    local tiles = game:tiles()
    for _ = 1, math.min(KINDS_WANTED, #tiles) do
      local kind = tiles[game:random(1, #tiles)].kind
      for _, tile in ipairs(game:tiles(kind)) do
        -- A badge of the level's own, such as a coin, stays.
        if not tile.badge then
          game:set_badge(tile, "star")
          has_stars = true
        end
      end
    end
    game:set_goal({ en = "Collect the tiles with a star", zh = "收集带星的牌" })
    tally(game)
  end,

  on_match = tally,
  on_button = tally,
}
