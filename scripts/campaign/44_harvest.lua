local bonus = require("bonus")
local sets = require("sets")

local is_fruit = {}
for _, kind in ipairs(sets("fruit")) do
  is_fruit[kind] = true
end

---@type Level
return {
  name = { en = "Harvest", zh = "丰收" },
  description = {
    en = "Fruit pays three times over. Reach 5,000 points in 30 moves.",
    zh = "水果得三倍分。在 30 步之内达到 5000 分。",
  },
  rows = 7,
  cols = 12,
  tiles = sets("fruit", "garden", "treats"),
  gravity = "down",
  target_score = 5000,
  move_limit = 30,
  time_limit = 140,
  stars = { 4200, 4350, 4550 },
  score_match = function(_, match) return is_fruit[match.kind] and 3 * match.points or match.points end,
  on_win = bonus.time_and_moves,
}
