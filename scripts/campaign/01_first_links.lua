local campaign = require("campaign")

-- The pairs in the order in which they are taught.
local LESSONS = {
  {
    kind = 1,
    goal = { en = "Match the starred pair: a straight line joins them.", zh = "消去带星的一对：直线就能相连。" },
  },
  {
    kind = 2,
    goal = { en = "A line may turn a corner.", zh = "连线可以拐一个弯。" },
  },
  {
    kind = 3,
    goal = { en = "It may turn twice, and even run outside the board.", zh = "连线可以拐两个弯，还能绕到牌面之外。" },
  },
}

---@param game Game
local function teach(game)
  for _, lesson in ipairs(LESSONS) do
    local pair = game:tiles(lesson.kind)
    for _, tile in ipairs(pair) do
      game:set_badge(tile, "star")
    end
    if #pair > 0 then return game:set_goal(lesson.goal) end
  end
  game:set_goal({ en = "Now clear the board.", zh = "现在清空牌面吧。" })
end

return campaign({
  api = 2,
  name = { en = "First links", zh = "初次连线" },
  description = {
    en = "Pick two alike. A line with at most two turns must join them.",
    zh = "点选两张相同的牌：连线最多只能拐两个弯。",
  },
  layout = [[
    . 3 5 3 5 .
    2 . . . . 4
    . 1 . . 1 .
    . . 2 4 . .
  ]],
  time_limit = 80,
  hints = 3,
  shuffles = 3,
  backdrop = "meadow",
  stars = { 500, 750, 900 },
  on_start = teach,
  on_match = teach,
})
