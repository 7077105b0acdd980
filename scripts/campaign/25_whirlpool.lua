local campaign = require("campaign")
local sets = require("sets")

local PULLS = { "down", "left", "up", "right" }
local MATCHES_PER_TURN = 5
local matches = 0

---@param game Game
local function show_countdown(game)
  game:set_counter({ en = "Turns in", zh = "转向倒数" }, MATCHES_PER_TURN - matches % MATCHES_PER_TURN)
end

return campaign({
  api = 2,
  name = { en = "Whirlpool", zh = "漩涡" },
  description = {
    en = "The pull turns clockwise after every fifth match.",
    zh = "每消五对，重力方向就顺时针转一次。",
  },
  layout = [[
    . ? ? ? ? ? ? ? ? .
    ? ? ? ? ? ? ? ? ? ?
    ? ? ? ? ? ? ? ? ? ?
    ? ? ? ? . . ? ? ? ?
    ? ? ? ? . . ? ? ? ?
    ? ? ? ? ? ? ? ? ? ?
    ? ? ? ? ? ? ? ? ? ?
    . ? ? ? ? ? ? ? ? .
  ]],
  tiles = sets("sea", "garden", "sky"),
  gravity = "down",
  time_limit = 230,
  hints = 2,
  shuffles = 2,
  backdrop = "shore",
  stars = { 3600, 4450, 5950 },
  on_start = show_countdown,
  on_match = function(game)
    matches = matches + 1
    game:set_gravity(PULLS[matches // MATCHES_PER_TURN % #PULLS + 1])
    show_countdown(game)
  end,
})
