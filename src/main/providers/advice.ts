import { inMebibytes, limits } from '../../shared/contracts/limits'
import type { ModelProfile } from '../../shared/contracts/model'
import { serverKindOf } from '../../shared/contracts/model-presets'
import { isOnThisComputer } from '../../shared/contracts/server-address'
import { counted } from '../../shared/text/names'
import type { Fault } from './faults'

/** What went wrong and what to do about it, in our own words alone. */
export function adviceFor(fault: Fault, profile: ModelProfile, sentKey: boolean): string {
  const server = new URL(profile.base_url).host
  const detail = fault.detail && ` (${fault.detail})`
  const keyPlace = profile.api_key_env ? `the environment variable ${profile.api_key_env}` : 'the profile'
  switch (fault.kind) {
    case 'bad_key':
      return sentKey
        ? `${server} didn't accept the key${detail}. Check the key in ${keyPlace}, or make a new one.`
        : `${server} needs a key${detail}, and none was given. Give ${keyPlace} a key.`
    case 'no_credit':
      return `The account at ${server} has no credit left, or is at its spending limit${detail}. Add credit or raise the limit, then continue.`
    case 'not_signed_in':
      return `"${profile.model}" is a cloud model, and Ollama isn't signed in${detail}. Run "ollama signin", or choose a model that runs on this computer.`
    case 'low_credit':
      return `The account at ${server} has too little credit for the longest reply that the model may give${detail}. Add credit, or lower the longest reply (max_reply_tokens), then continue.`
    case 'no_quota':
      return `The key's plan at ${server} allows no requests to "${profile.model}"${detail}, so waiting won't help. Choose another model, or turn on billing there.`
    case 'daily_quota':
      return `Today's quota for "${profile.model}" at ${server} is used up${detail}. Continue tomorrow, or raise the quota there.`
    case 'no_memory':
      return `${server} has too little memory to load "${profile.model}"${detail}. Close other models and programs, load it with a smaller context, or choose a smaller model.`
    case 'forbidden':
      return `${server} doesn't allow this request${detail}. Check that the key may use the model "${profile.model}".`
    case 'unknown_model':
      return `${server} has no model "${profile.model}"${detail}. Choose one from its list, or download it there first.`
    case 'model_retired':
      return `${server} has retired the model "${profile.model}", or no longer offers it${detail}. Choose another from its list.`
    case 'not_a_chat_model':
      return `"${profile.model}" isn't a model that ${server} offers for chat${detail}. Choose a chat model from its list.`
    case 'wrong_address':
      return `${server} answered, but not as a model server does${detail}. Check the address: it usually ends in /v1.`
    case 'redirected':
      return `${server} points to another address${detail}, and a key or transcript never follows a redirect. Give the profile the final address.`
    case 'data_policy':
      return `${server} has no provider of "${profile.model}" that promises not to keep transcripts${detail}. Choose another model.`
    case 'request_refused':
      return `${server} refused the request in every form that was tried${detail}. Check that "${profile.model}" is a chat model; the server's log may say more.`
    case 'context_shared':
    case 'context_overflow':
      return `The request is too long for the model's context${detail}. ${contextAdvice(profile)}`
    case 'content_filter':
      return `The content filter of ${server} blocked this part${detail}. Fights can set it off: use another model for it.`
    case 'reply_too_large':
      return `The reply passed the limit of ${inMebibytes(limits.replyBytes)}. Set the longest reply (max_reply_tokens), or use another model.`
    case 'rate_limited':
      return `${server} is limiting requests${detail}. Continue ${when(fault)}, or send fewer at once (concurrency).`
    case 'model_loading':
      return `${server} is still loading its model${detail}. Try again when it is ready.`
    case 'server_error':
      return `${server} keeps failing${detail}. Continue ${when(fault)}; if the server is yours, look at its log.`
    case 'server_timeout':
      return `${server} didn't answer in time. For a slow model, raise the longest wait (timeout_seconds) or send fewer requests at once (concurrency).`
    case 'server_unreachable':
      return isOnThisComputer(profile.base_url)
        ? `Nothing answers at ${server}${detail}. Start the model server, and check the port in its address.`
        : `${server} can't be reached${detail}. Check the address, the network connection and any proxy.`
    case 'connection_lost':
      return `The connection to ${server} keeps breaking${detail}. Check that the server is still running, then continue.`
    case 'proxy_refused':
      return `The proxy didn't pass the request on to ${server}${detail}. If it wants a password, set HTTPS_PROXY to http://user:password@host:port.`
    case 'blocked_port':
      return `${server} is on a port that web clients keep for other services. Start the model server on another, such as 8080.`
    case 'untrusted_certificate':
      return `The certificate of ${server} is from an issuer that isn't trusted${detail}, so nothing was sent. An antivirus program or a proxy that scans HTTPS can cause this: exempt ${server} there. If the server is yours, add its issuer to the system's certificates.`
    case 'insecure_connection':
      return `No secure connection to ${server} could be made${detail}. Check its certificate; a local server's address usually starts with http://.`
  }
}

const ROOMY_CONTEXT = 16_384

export function contextAdvice(profile: ModelProfile): string {
  const setting = {
    ollama: "Ollama's context length (in its settings, or OLLAMA_CONTEXT_LENGTH)",
    'llama.cpp': "llama-server's context size (-c)",
    'lm-studio': "the model's context length in LM Studio",
  }[serverKindOf(profile) as string]
  return `Raise ${setting ?? "the server's context size"} to ${Math.max(profile.context_tokens, ROOMY_CONTEXT).toLocaleString('en-US')}, or give the profile the real context size (context_tokens).`
}

function when({ retryAfterMs }: Fault): string {
  return retryAfterMs ? `in ${counted(Math.ceil(retryAfterMs / 60_000), 'minute')}` : 'later'
}
