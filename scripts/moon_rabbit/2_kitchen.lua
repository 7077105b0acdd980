local tale = require("tale")

return tale({
  picture = "mooncake",
  opening = {
    en = "Grandmother's kitchen is stacked to the rafters for the festival. Take anything from the bottom, and the rest comes tumbling down.",
    zh = "为了过节，奶奶的厨房堆得满满当当。从下面抽走一样，上面的就会哗啦啦掉下来。",
  },
  ending = {
    en = "The rabbit eats three mooncakes and pockets a fourth. Grandmother, who is never surprised, lends you a lantern.",
    zh = "小玉兔吃了三个月饼，又揣上了一个。奶奶一点也不惊讶，还借给你们一盏灯笼。",
  },
}, {
  api = 3,
  name = { en = "The kitchen", zh = "厨房" },
  description = {
    en = "Find her some supper. Whatever is above falls down.",
    zh = "给它找点吃的。上面的东西会掉下来。",
  },
  layout = [[
    . . ? ? ? ? . .
    . ? ? ? ? ? ? .
    ? ? ? ? ? ? ? ?
    ? ? ? ? ? ? ? ?
    ? ? ? ? ? ? ? ?
  ]],
  tiles = 8,
  gravity = "down",
  time_limit = 90,
  backdrop = "autumn",
})
