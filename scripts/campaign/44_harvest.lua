local campaign = require("campaign")
local sets = require("sets")

local is_fruit = {}
for _, kind in ipairs(sets("fruit")) do
  is_fruit[kind] = true
end

return campaign({
  api = 2,
  name = { en = "Harvest", zh = "丰收" },
  description = {
    en = "Fruit pays three times over. Reach 5,400 points in 30 moves.",
    zh = "水果得三倍分。在 30 步之内达到 5400 分。",
  },
  rows = 7,
  cols = 12,
  tiles = sets("fruit", "garden", "treats"),
  gravity = "down",
  target_score = 5400,
  move_limit = 30,
  time_limit = 140,
  hints = 1,
  shuffles = 2,
  -- The dealer knows nothing of the target, so these are deals that have been won.
  seeds = {
    1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 13, 14, 15, 16, 17, 19, 20, 21, 22, 23, 24, 25, 26,
  },
  backdrop = "peaks",
  stars = { 5400, 6350, 7700 },
  score_match = function(_, match) return is_fruit[match.kind] and 3 * match.points or match.points end,
})
