-- Works in the open rule file as an author would, and writes what Neovim showed to seen.json.

local function wait_for(what, find)
  local found
  vim.wait(60000, function()
    found = find()
    return found ~= nil
  end, 10)
  return assert(found, "there is no " .. what)
end

local function move_to(word)
  vim.api.nvim_win_set_cursor(0, { 4, vim.fn.getline(4):find(word, 1, true) - 1 })
end

local function ask(method)
  local params = vim.lsp.util.make_position_params(0, "utf-16")
  local _, response = next(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, 60000))
  return response.result
end

local function shown_cost()
  if vim.lsp.inlay_hint then
    local hint = vim.lsp.inlay_hint.get({ bufnr = 0 })[1]
    return hint and hint.inlay_hint.label
  end
  local remark = vim.diagnostic.get(0, { severity = vim.diagnostic.severity.HINT })[1]
  return remark and remark.message
end

local function drive()
  local seen = {}
  local problem = wait_for("problem", function() return vim.diagnostic.get(0)[1] end)
  seen.underlined = vim.fn.getline(problem.lnum + 1):sub(problem.col + 1, problem.end_col)

  move_to("rihgt")
  vim.ui.select = function(items, _, choose) choose(items[1], 1) end
  vim.lsp.buf.code_action()
  seen.cost = wait_for("cost", shown_cost)
  vim.cmd("write")

  move_to("walk")
  seen.hover = ask("hover").contents.value
  seen.outline = vim.tbl_map(function(symbol) return symbol.name end, ask("documentSymbol"))
  move_to("ll")
  seen.completions = vim.tbl_map(function(item) return item.label end, ask("completion").items)
  vim.lsp.buf.definition()
  seen.definition = wait_for("jump", function()
    return vim.fn.line(".") ~= 4 and vim.api.nvim_win_get_cursor(0) or nil
  end)

  vim.api.nvim_buf_set_lines(0, -1, -1, true, { "rule" })
  wait_for("end to the cost", function() return shown_cost() == nil or nil end)
  vim.fn.writefile({ vim.json.encode(seen) }, "seen.json")
end

local is_done, fault = pcall(drive)
if not is_done then
  io.stderr:write(tostring(fault))
end
vim.cmd(is_done and "qall!" or "cquit")
