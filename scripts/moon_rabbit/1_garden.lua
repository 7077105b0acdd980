local tale = require("tale")

return tale({
  picture = "rabbit",
  opening = {
    en = "Thump. Something white has landed in the garden. It is the moon's own rabbit, who leaned out too far to smell the blossom.",
    zh = "咚！一团白白的东西落进了花园。原来是月亮上的小玉兔，它探出身子闻桂花，一不小心掉了下来。",
  },
  ending = {
    en = "She shakes the petals from her ears. She must be home before the moon sets, she says, but nobody can climb that far without supper.",
    zh = "它抖掉耳朵上的花瓣，说月落之前一定得回家。可是饿着肚子，谁也爬不了那么高。",
  },
}, {
  api = 3,
  name = { en = "The garden", zh = "花园" },
  description = {
    en = "Dig the rabbit out of the flower bed.",
    zh = "把小玉兔从花丛里挖出来。",
  },
  layout = [[
    . ? ? ? ? .
    ? ? ? ? ? ?
    ? ? ? ? ? ?
    . ? ? ? ? .
  ]],
  tiles = 6,
  time_limit = 60,
  backdrop = "meadow",
})
