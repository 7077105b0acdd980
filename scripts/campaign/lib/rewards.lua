-- Hints, shuffles and items are few, and more are earned by combos.
local hooks = require("hooks")

local rewards = {}

local COMBO_FOR_A_GIFT, WAND_POINTS, HOURGLASS_SECONDS = 6, 100, 15
-- They come in this order, and then round again.
local GIFTS = {
  { item = "wand", text = { en = "+1 Wand", zh = "+1 魔杖" } },
  { allowance = "hints", text = { en = "+1 Hint", zh = "+1 提示" } },
  { item = "hourglass", text = { en = "+1 Hourglass", zh = "+1 沙漏" } },
  { allowance = "shuffles", text = { en = "+1 Shuffle", zh = "+1 洗牌" } },
}

local gifts_given = 0

---Removes the tile that it points at, and a twin of that tile wherever it is.
---@param game Game
---@param place Cell
local function wave_wand(game, place)
  local kind = game:get(place)
  game:burst(place)
  game:remove(place)
  local twin = game:tiles(kind)[1]
  if twin then
    game:burst(twin)
    game:remove(twin)
  end
  game:add_score(WAND_POINTS)
  game:sound("star")
end

---@param game Game
---@param press Press
local function use_item(game, press)
  if press.id == "wand" then
    wave_wand(game, press)
  elseif press.id == "hourglass" then
    game:add_time(HOURGLASS_SECONDS)
    game:callout({ en = "+" .. HOURGLASS_SECONDS .. " seconds", zh = "+" .. HOURGLASS_SECONDS .. " 秒" })
    game:sound("hint")
  end
end

---@param level Level
function rewards.set_up(level)
  level.buttons = {
    { id = "wand", name = { en = "Wand", zh = "魔杖" }, icon = "star", uses = 0, aim = "tile" },
    { id = "hourglass", name = { en = "Hourglass", zh = "沙漏" }, icon = "clock", uses = 0 },
    table.unpack(level.buttons or {}),
  }
  hooks.first_on_button(level, use_item)
end

---@param game Game
---@param length integer of the combo
---@param place Cell where to show the gift
function rewards.earn(game, length, place)
  if length % COMBO_FOR_A_GIFT ~= 0 then return end
  local gift = GIFTS[gifts_given % #GIFTS + 1]
  gifts_given = gifts_given + 1
  if gift.item then game:add_uses(gift.item, 1) else game:add_allowance(gift.allowance, 1) end
  game:float(place, gift.text)
  game:sound("coin")
end

return rewards
