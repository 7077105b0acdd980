local each_board = require("each_board")

---A cover hides a tile but does not stop it from being matched, so every deal stays winnable.
---@param game Game
local function turn_down(game)
  for _, tile in ipairs(game:tiles()) do
    if (tile.row + tile.col) % 2 == 1 then game:set_cover(tile, "back") end
  end
end

return each_board(turn_down, {
  modifier = "face_down",
  api = 3,
  game = "link",
  name = { en = "Face down", zh = "翻牌" },
  description = {
    en = "Every other tile shows its face only while selected. A match beside it turns it up.",
    zh = "一半的牌背面朝上，选中时才显示；在它旁边消牌即可翻开。",
  },

  on_match = function(game, match)
    for _, place in ipairs({ match.from, match.to }) do
      for _, tile in ipairs(game:neighbours(place)) do
        if tile.cover == "back" then game:set_cover(tile, nil) end
      end
    end
  end,
})
