local START_SECONDS, FIRST_BONUS_SECONDS = 120, 30
local LABEL = { en = "Refills", zh = "补牌次数" }

---The board as it was dealt, which gives the cells to fill and the kinds to fill them with.
---@type Tile[]
local dealt = {}
local refills = 0
---The level's own rule for which kinds match, if it has one.
---@type (fun(a: integer, b: integer): boolean)?
local alike

---@param game Game
---@param kind integer
---@return integer kind one that matches it
local function partner_for(game, kind)
  local partners = {}
  for _, tile in ipairs(dealt) do
    if alike and alike(math.min(kind, tile.kind), math.max(kind, tile.kind)) then partners[#partners + 1] = tile.kind end
  end
  return #partners > 0 and partners[game:random(1, #partners)] or kind
end

---New tiles come in pairs, so that none is left without a partner.
---@param game Game
local function refill(game)
  local gaps = {}
  for _, place in ipairs(dealt) do
    if game:get(place) == 0 then gaps[#gaps + 1] = place end
  end
  for _ = 1, math.min(#gaps, #dealt - game:count()) // 2 do
    local kind = dealt[game:random(1, #dealt)].kind
    for _, each in ipairs({ kind, partner_for(game, kind) }) do
      local index = game:random(1, #gaps)
      game:set(gaps[index], each)
      gaps[index] = gaps[#gaps]
      table.remove(gaps)
    end
  end
end

---@type Modifier
return {
  modifier = "endless",
  api = 3,
  game = "link",
  name = { en = "Endless", zh = "无尽模式" },
  description = {
    en = "A half-empty board refills and buys time, less each round. Score all you can.",
    zh = "消掉一半后自动补牌并加时，加时逐轮减少。尽量多得分吧。",
  },

  setup = function(level)
    alike = level.alike
    level.time_limit = level.time_limit or START_SECONDS
    level.target_score, level.move_limit, level.shuffles = nil, nil, nil
  end,

  on_start = function(game)
    dealt = game:tiles()
    game:set_goal({ en = "Score all you can before time runs out", zh = "在时间用完前尽量多得分" })
    game:set_counter(LABEL, refills)
  end,

  on_settle = function(game)
    if game:count() > #dealt // 2 then return end
    refill(game)
    refills = refills + 1
    game:add_time(FIRST_BONUS_SECONDS // refills)
    game:set_counter(LABEL, refills)
  end,

  -- This runs before the time limit is checked, so a run with a refill ends as a win and is ranked.
  on_second = function(game)
    local left = game:time_left()
    if left and left < 1 and refills > 0 then game:win({ en = "Time is up. Well run!", zh = "时间到，干得漂亮！" }) end
  end,
}
