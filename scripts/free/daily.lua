-- Unless a seed is given, the game plays this level on today's date in UTC, as in 20310309.
local combo = require("combo")
local twists = require("twists")

---From 1 for Monday to 7 for Sunday, by Zeller's rule. Any number gives some day.
---@param date integer written as YYYYMMDD
---@return integer
local function weekday(date)
  local year, month, day = date // 10000, date // 100 % 100, date % 100
  if month < 3 then year, month = year - 1, month + 12 end
  return (day + 13 * (month + 1) // 5 + year + year // 4 - year // 100 + year // 400 + 5) % 7 + 1
end

local choices = { { id = "today", name = { en = "By the date", zh = "按日期" } } }
for _, each in ipairs(twists) do
  choices[#choices + 1] = { id = each.id, name = each.name }
end

---@type Twist
local twist

---@type Level
return {
  api = 2,
  name = { en = "Daily board", zh = "每日一局" },
  description = {
    en = "The same board for everyone today. The faster you clear it, the more you score.",
    zh = "今天所有人都是同一局。清得越快，得分越高。",
  },
  rows = 8,
  cols = 12,
  tiles = 24,
  time_limit = 360,
  hints = 3,
  shuffles = 3,
  stars = { 4800, 6050, 8200 },
  options = { { id = "weekday", name = { en = "Twist", zh = "今日玩法" }, choices = choices } },

  setup = function(_, chosen)
    for _, each in ipairs(twists) do
      if each.id == chosen.weekday then twist = each end
    end
  end,

  on_start = function(game)
    twist = twist or twists[weekday(game:seed())]
    game:set_goal(twist.name)
    if twist.start then twist.start(game) end
  end,

  on_match = function(game, match)
    local _, points = combo(game)
    game:add_score(points)
    if twist.match then twist.match(game, match) end
  end,

  on_win = function(game)
    game:add_score(5 * math.floor(game:time_left() or 0))
  end,
}
