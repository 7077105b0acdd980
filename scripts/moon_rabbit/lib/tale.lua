-- What the five levels share: their pictures, their sounds, two options and the story cards.
local PICTURES = { "rabbit", "moon", "lantern", "mooncake", "teapot", "cloud", "star", "blossom" }
local CHINESE = { "玉兔", "月亮", "灯笼", "月饼", "茶壶", "云朵", "星星", "花朵" }

---@class Page
---@field picture string
---@field opening Text shown before the first move
---@field ending Text shown when the board is clear

---@param page Page
---@param level Level
---@return Level
return function(page, level)
  local tells_story = true
  local card = { picture = "art/" .. page.picture .. ".svg" }

  level.faces, level.picture_names = {}, {}
  for kind, name in ipairs(PICTURES) do
    level.faces[kind] = { picture = "art/" .. name .. ".svg" }
    level.picture_names["art/" .. name .. ".svg"] = { en = name, zh = CHINESE[kind] }
  end

  level.options = {
    {
      id = "pace",
      name = { en = "Pace", zh = "节奏" },
      choices = {
        { id = "gentle", name = { en = "No clock", zh = "不计时" } },
        { id = "brisk", name = { en = "Race the moon", zh = "和月亮赛跑" } },
      },
    },
    {
      id = "story",
      name = { en = "Story", zh = "故事" },
      choices = {
        { id = true, name = { en = "Tell it", zh = "讲故事" } },
        { id = false, name = { en = "Skip it", zh = "跳过" } },
      },
    },
  }

  function level.setup(_, chosen)
    tells_story = chosen.story
    if chosen.pace == "gentle" then level.time_limit = nil end
  end

  function level.on_start(game)
    game:sound("sounds/gong.ogg")
    if tells_story then game:ask(page.opening, nil, card) end
  end

  function level.on_match(game, match)
    if PICTURES[match.kind] ~= "rabbit" then return end
    game:sound("sounds/chime.ogg")
    game:float(match.to, { en = "Hop!", zh = "蹦！" })
  end

  function level.on_clear(game)
    if tells_story then game:ask(page.ending, nil, card) end
  end

  return level
end
