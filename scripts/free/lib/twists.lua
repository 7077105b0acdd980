-- The daily board's twist for each weekday, from Monday on.

---@class Twist
---@field id string
---@field name Text
---@field start? fun(game: Game)
---@field match? fun(game: Game, match: Match)

local GARDEN = [[
  # ? ? ? ? ? ? ? ? ? ? ? ? #
  ? ? ? ? ? ? ? ? ? ? ? ? ? ?
  ? ? ? # ? ? ? ? ? ? # ? ? ?
  ? ? ? ? ? . . . . ? ? ? ? ?
  ? ? ? ? ? . . . . ? ? ? ? ?
  ? ? ? # ? ? ? ? ? ? # ? ? ?
  ? ? ? ? ? ? ? ? ? ? ? ? ? ?
  # ? ? ? ? ? ? ? ? ? ? ? ? #
]]

---@param keys Deal
---@return fun(game: Game)
local function deal(keys)
  return function(game) game:deal(keys) end
end

---Covers the tiles that are not on the edge.
---@param game Game
local function spread_fog(game)
  for _, tile in ipairs(game:tiles()) do
    if #game:neighbours(tile) == 4 then game:set_cover(tile, "fog") end
  end
end

---@param game Game
---@param match Match
local function lift_fog(game, match)
  for _, place in ipairs({ match.from, match.to }) do
    for _, tile in ipairs(game:neighbours(place)) do game:set_cover(tile, nil) end
  end
end

---@param game Game
---@param match Match
local function pay_for_turns(game, match)
  game:add_score(30 * match.turns)
end

---@type Twist[]
return {
  { id = "mon", name = { en = "A plain board", zh = "普通牌面" } },
  { id = "tue", name = { en = "Tiles fall down", zh = "牌向下落" }, start = deal({ gravity = "down" }) },
  { id = "wed", name = { en = "A walled garden", zh = "石墙花园" }, start = deal({ layout = GARDEN }) },
  { id = "thu", name = { en = "Turns pay 30 points", zh = "每个弯加 30 分" }, match = pay_for_turns },
  {
    id = "fri",
    name = { en = "Crosswinds", zh = "上左下右" },
    start = deal({ gravity = { { "left", "top" }, { "right", "bottom" } } }),
  },
  { id = "sat", name = { en = "Fog", zh = "迷雾" }, start = spread_fog, match = lift_fog },
  {
    id = "sun",
    name = { en = "Tiles flee to the corners", zh = "牌向四角散开" },
    start = deal({ gravity = { { "up", "top" }, { "down", "bottom" }, { "left", "left" }, { "right", "right" } } }),
  },
}
