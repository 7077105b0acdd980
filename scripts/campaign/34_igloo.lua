local bonus = require("bonus")
local ice = require("ice")
local sets = require("sets")

return ice({
  name = { en = "Igloo", zh = "冰屋" },
  description = {
    en = "The shell is frozen, so start at the door.",
    zh = "外壳全冻住了，从门口消起。",
  },
  layout = [[
    . . . . * * * * . . . .
    . . * * ? ? ? ? * * . .
    . * ? ? ? ? ? ? ? ? * .
    * ? ? ? ? ? ? ? ? ? ? *
    * ? ? ? ? . . ? ? ? ? *
    * ? ? ? . . . . ? ? ? *
    * ? ? ? . . . . ? ? ? *
    * ? ? ? . . . . ? ? ? *
  ]],
  tiles = sets("sea", "animals", "treats"),
  time_limit = 145,
  stars = { 2400, 3700, 4000 },
  on_win = bonus.time,
})
