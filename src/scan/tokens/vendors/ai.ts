// Model providers and the services around them.
import type { Formats } from './format.ts';

export const ai: Formats = {
  marked: {
    'an AI provider key': `sk-ant-<w32-250> sk-proj-<w32-250> sk-svcacct-<w32-250> sk-admin-<w32-250> sk-or-<w32-250>
      xai-<w32-250> pplx-<w32-250> sk-<a32-64>`,
    'a Hugging Face token': 'hf_<a34> api_org_<a34>',
    'a Replicate token': 'r8_<a37>',
    'a Cerebras key': 'csk-<l48>',
    'a Fireworks key': 'fw_<a22-24>',
    'a Together key': 'tgp_v1_<w43>',
    'an NVIDIA key': 'nvapi-<w64>',
    'an ElevenLabs key': 'sk_<h48>',
    'a Pinecone key': 'pcsk_<a5-7>_<a60-66>',
    'a LangSmith key': 'lsv2_pt_<h32>_<h10> lsv2_sk_<h32>_<h10>',
    'a Langfuse key': 'sk-lf-<uuid>',
    'a LlamaCloud key': 'llx-<a48>',
    'a Helicone key': 'sk-helicone-<l7>-<l7>-<l7>-<l7>',
    'a Tavily key': 'tvly-<a32> tvly-dev-<a32-60> tvly-prod-<a32-60>',
    'a Firecrawl key': 'fc-<h32>',
    'a Jina key': 'jina_<w60>',
    'a RunPod key': 'rpa_<a40-50>',
    'an E2B key': 'e2b_<h40>',
    'an Apify token': 'apify_api_<a36>',
    'a Browserbase key': 'bb_live_<w27>',
    'a Context7 key': 'ctx7sk-<uuid>',
  },
  named: {
    OpenAI: '<h32>',
    Cohere: '<a40>',
    Mistral: '<a32>',
    Together: '<h64>',
    Deepgram: '<h40>',
    AssemblyAI: '<h32>',
    'ElevenLabs xi-api': '<h32>',
    DeepL: '<uuid>:fx <uuid>',
    Exa: '<uuid>',
    Fal: '<uuid>:<h32>',
    WandB: '<h40>',
    Kaggle: '<h32>',
    SerpApi: '<h64>',
  },
};
