-- The mahjong theme draws the 34 ordinary tiles, and this pack draws the eight that are one of a kind.
local FLOWERS = { [41] = "plum", [42] = "orchid", [43] = "chrysanthemum", [44] = "bamboo" }
local SEASONS = { [45] = "spring", [46] = "summer", [47] = "autumn", [48] = "winter" }
local THEMES_OWN_FLOWERS = { [10] = true, [15] = true }
local CHINESE = { "梅", "兰", "菊", "竹", "春", "夏", "秋", "冬" }

local tiles, faces, kind_names = {}, {}, {}
for kind = 1, 36 do
  -- A kind is dealt as a pair each time that it is listed, so these come four each.
  if not THEMES_OWN_FLOWERS[kind] then
    table.insert(tiles, kind)
    table.insert(tiles, kind)
  end
end
for kind = 41, 48 do
  table.insert(tiles, kind)
  faces[kind] = { picture = "art/" .. (FLOWERS[kind] or SEASONS[kind]) .. ".svg" }
  kind_names[kind] = FLOWERS[kind] and { en = "Pink frame: " .. FLOWERS[kind], zh = "粉框" .. CHINESE[kind - 40] }
    or { en = "Blue frame: " .. SEASONS[kind], zh = "蓝框" .. CHINESE[kind - 40] }
end

---@type Level
return {
  api = 3,
  name = { en = "Flowers and seasons", zh = "花牌四川省" },
  description = {
    en = "Any two tiles with a pink frame match, and so do any two with a blue one.",
    zh = "任意两张粉框的花牌可以配对，任意两张蓝框的季节牌也可以。",
  },
  rows = 8,
  cols = 18,
  tiles = tiles,
  faces = faces,
  kind_names = kind_names,
  shuffles = 0,
  theme = "mahjong",

  alike = function(a, b)
    if FLOWERS[a] then return FLOWERS[b] ~= nil end
    if SEASONS[a] then return SEASONS[b] ~= nil end
    return a == b
  end,
}
