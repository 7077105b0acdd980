local items, boards = require("items"), require("boards")

---@type Level
return {
  api = 3,
  name = { en = "Race", zh = "竞速" },
  description = { en = "Clear the board first.", zh = "第一个消完就赢。" },
  time_limit = 300,
  hints = 0,
  undos = 0,
  options = {
    {
      id = "size",
      name = { en = "Board", zh = "牌局" },
      choices = {
        { id = "medium", name = { en = "Medium", zh = "中" } },
        { id = "large", name = { en = "Large", zh = "大" } },
        { id = "small", name = { en = "Small", zh = "小" } },
      },
    },
    {
      id = "items",
      name = { en = "Items", zh = "道具" },
      choices = {
        { id = "on", name = { en = "On", zh = "开" } },
        { id = "off", name = { en = "Off", zh = "关" } },
      },
    },
  },

  setup = function(level, chosen)
    local size = boards[chosen.size]
    level.layout, level.tiles = size.layouts[math.random(#size.layouts)], size.kinds
    if chosen.items == "on" then items(level) end
  end,
}
