-- Neovim's own client against `kg lsp`, in an empty folder. .ci/editor runs it.
-- Neovim turns each position into bytes by itself, so a wrong encoding shows as wrong text.

local PATIENCE_MS = 120000
local GUIDE = { '# Guide', '', 'Café 海 🚢 [the almanac](docs/almanac.md#high-water)' }

local function git(...)
  local said = vim.fn.system({ 'git', '-c', 'user.name=kg', '-c', 'user.email=kg@example.invalid', ... })
  assert(vim.v.shell_error == 0, said)
end

local function same(found, wanted)
  assert(vim.deep_equal(found, wanted), 'wanted ' .. vim.inspect(wanted) .. ', found ' .. vim.inspect(found))
end

local function lines()
  return vim.api.nvim_buf_get_lines(0, 0, -1, true)
end

local function type_line(text)
  vim.api.nvim_buf_set_lines(0, 3, -1, false, { text })
end

local function diagnostics(count)
  local has_arrived = function() return #vim.diagnostic.get(0) == count end
  assert(vim.wait(PATIENCE_MS, has_arrived, 10), vim.inspect(vim.diagnostic.get(0)))
  return vim.diagnostic.get(0)
end

local client

local function ask(method, params)
  local replies = assert(vim.lsp.buf_request_sync(0, method, params, PATIENCE_MS))
  local reply = assert(replies[client.id], 'no reply to ' .. method)
  assert(not reply.error and not reply.err, vim.inspect(reply))
  return reply.result
end

--- The parameters for a cursor on the last letter of `text`.
local function on(line, text)
  vim.api.nvim_win_set_cursor(0, { line, select(2, lines()[line]:find(text, 1, true)) - 1 })
  return vim.lsp.util.make_position_params(0, client.offset_encoding)
end

local steps = {}
local function step(name, run)
  table.insert(steps, { name = name, run = run })
end

step('starts', function()
  vim.fn.mkdir('docs')
  vim.fn.writefile({ '# Almanac', '', '## High water', '', 'Twice a day.' }, 'docs/almanac.md')
  vim.fn.writefile({ '@AGENTS.md' }, 'CLAUDE.md')
  vim.fn.writefile(GUIDE, 'AGENTS.md')
  git('init', '--quiet')
  git('add', '--all')
  git('commit', '--quiet', '--message', 'Start')
  vim.cmd('edit AGENTS.md')
  -- Debian 12 has Neovim 0.7, from before `vim.lsp.start`.
  local start = vim.lsp.start or vim.lsp.start_client
  local id = assert(start({ name = 'kg', cmd = { 'kg', 'lsp' }, root_dir = vim.fn.getcwd() }))
  vim.lsp.buf_attach_client(0, id)
  assert(vim.wait(PATIENCE_MS, function()
    client = vim.lsp.get_client_by_id(id)
    return client and client.initialized
  end, 10))
end)

step('marks a dead link as it is typed', function()
  type_line('Été 🚢🚢 [the chart](docs/海図.md) ends')
  local found = diagnostics(1)[1]
  same({ found.source, found.code, found.lnum }, { 'kg', 'dangling_explicit_reference', 3 })
  same(lines()[4]:sub(found.col + 1, found.end_col), 'docs/海図.md')
  type_line('')
  diagnostics(0)
end)

step('completes a path', function()
  type_line('🚢 [it](docs/al)')
  local item = ask('textDocument/completion', on(4, 'al)')).items[1]
  vim.lsp.util.apply_text_edits({ item.textEdit }, vim.api.nvim_get_current_buf(), client.offset_encoding)
  same(lines()[4], '🚢 [it](docs/almanac.md)')
  type_line('')
end)

step('finds a heading', function()
  local found = ask('textDocument/definition', on(3, 'docs/'))[1]
  same({ vim.uri_to_fname(found.uri), found.range.start.line }, { vim.fn.getcwd() .. '/docs/almanac.md', 2 })
end)

step('says who loads the file', function()
  local said = ask('textDocument/hover', on(1, 'Guide')).contents.value
  assert(said:find('Claude Code: imported at CLAUDE.md:1', 1, true), said)
end)

step('follows a rename in the editor', function()
  local uri = function(file) return vim.uri_from_fname(vim.fn.getcwd() .. '/' .. file) end
  local files = { { oldUri = uri('docs/almanac.md'), newUri = uri('docs/tides.md') } }
  vim.lsp.util.apply_workspace_edit(ask('workspace/willRenameFiles', { files = files }), client.offset_encoding)
  same(lines()[3], 'Café 海 🚢 [the almanac](docs/tides.md#high-water)')
  diagnostics(1)
  git('mv', 'docs/almanac.md', 'docs/tides.md')
  vim.cmd('silent write')
  diagnostics(0)
  git('commit', '--quiet', '--all', '--message', 'Rename')
end)

step('notices a move in the terminal, and mends it', function()
  git('mv', 'docs', 'guides')
  diagnostics(1)
  local params = on(3, 'docs/')
  params.range, params.context = { start = params.position, ['end'] = params.position }, { diagnostics = {} }
  vim.lsp.util.apply_workspace_edit(ask('textDocument/codeAction', params)[1].edit, client.offset_encoding)
  same(lines()[3], 'Café 海 🚢 [the almanac](guides/tides.md#high-water)')
  diagnostics(0)
end)

for _, each in ipairs(steps) do
  local passed, failure = pcall(each.run)
  io.stdout:write(passed and 'ok     ' or 'FAILED ', each.name, '\n')
  if not passed then
    io.stderr:write(tostring(failure), '\n')
    vim.cmd('cquit 1')
  end
end
vim.cmd('qall!')
