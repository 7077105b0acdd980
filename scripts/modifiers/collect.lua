local KINDS_WANTED = 2

---How many tiles of each wanted kind are still to be collected.
---@type table<integer, integer>
local wanted = {}

---@param game Game
local function tally(game)
  local left = 0
  for _, count in pairs(wanted) do left = left + count end
  game:set_counter({ en = "To collect", zh = "待收集" }, left)
  return left
end

---@type Modifier
return {
  modifier = "collect",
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
      wanted[kind] = game:count(kind) // 2 * 2
      for _, tile in ipairs(game:tiles(kind)) do game:set_badge(tile, "star") end
    end
    game:set_goal({ en = "Collect the tiles with a star", zh = "收集带星的牌" })
    tally(game)
  end,

  on_match = function(game, match)
    if not wanted[match.kind] then return end
    wanted[match.kind] = math.max(wanted[match.kind] - 2, 0)
    if tally(game) == 0 then game:win({ en = "All collected!", zh = "收集完成！" }) end
  end,
}
