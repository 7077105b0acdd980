local bombs = require("bombs")
local bonus = require("bonus")
local sets = require("sets")

return bombs({ count = 3, every = 20, fuse = 15 }, {
  name = { en = "Lit fuse", zh = "导火索" },
  description = {
    en = "Match a bomb's tile before its count ends, or lose 8 seconds.",
    zh = "在倒数结束前消掉带炸弹的牌，否则损失 8 秒。",
  },
  rows = 8,
  cols = 10,
  tiles = sets("fruit", "animals"),
  time_limit = 160,
  stars = { 4000, 4450, 4900 },
  on_win = bonus.time,
})
