-- `require` reads the pack's lib/ folder, so that levels can share rules.
local bonus = require("bonus")

---@type Level
return {
  api = 3,
  name = "Falling",
  description = "Tiles fall, and time left over is worth points.",
  rows = 6,
  cols = 10,
  tiles = 12,
  gravity = "down",
  time_limit = 120,
  stars = { 3000, 3300, 3600 },
  on_win = bonus,
}
