/** OpenAI's Chat Completions API. */
export const chatApi = {
  path: /^\/v1\/chat\/completions$/,
  isTurn: (body) => body.tools?.length > 0,
  results: (body) =>
    body.messages.filter(({ role }) => role === 'tool').map((each) => [each.tool_call_id, each.content]),
  events({ tool, input, say }, id) {
    const call = { index: 0, id, type: 'function', function: { name: tool, arguments: JSON.stringify(input) } };
    const chunk = (delta, finish_reason) => ({
      id: `chat_${id}`,
      object: 'chat.completion.chunk',
      model: 'scripted',
      choices: [{ index: 0, delta, finish_reason }],
    });
    return [
      chunk({ role: 'assistant', ...(tool ? { tool_calls: [call] } : { content: say }) }, null),
      {
        ...chunk({}, tool ? 'tool_calls' : 'stop'),
        usage: { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 },
      },
    ];
  },
};
