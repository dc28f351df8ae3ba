"""What is known of each provider without loading its package."""

import os
from dataclasses import dataclass, field
from importlib.util import find_spec
from typing import Any

from behave_vdd.models.names import package_of, split_name
from behave_vdd.settings import Settings

REPLY_TOKENS = 4096  # a batch needs a few hundred; the rest is room for a model that reasons first


@dataclass(frozen=True)
class Provider:
    extra: str = ""  # also its name in genai-prices
    keys: tuple[str, ...] = ()  # listed where the client would not miss its key until the first request
    addresses: tuple[str, ...] = ()  # variables that point the client at another server
    defaults: dict[str, Any] = field(default_factory=dict)


# The clients' own retries are off, so that every request is counted and recorded. No sampling option is set, because
# models that reason refuse them.
_CAPPED = {"max_tokens": REPLY_TOKENS, "max_retries": 0}
PROVIDERS = {
    "openai": Provider("openai", ("OPENAI_API_KEY",), ("OPENAI_BASE_URL", "OPENAI_API_BASE"), _CAPPED),
    "anthropic": Provider(
        "anthropic", ("ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"), ("ANTHROPIC_BASE_URL", "ANTHROPIC_API_URL"), _CAPPED
    ),
    # Google's client counts attempts, and reads 0 as its default of five.
    "google_genai": Provider("google", defaults=_CAPPED | {"max_retries": 1}),
    # Ollama's default context is a few thousand tokens, and it drops the rest of a prompt without a word.
    "ollama": Provider("ollama", defaults={"num_predict": REPLY_TOKENS, "num_ctx": 16_384}),
}


@dataclass(frozen=True)
class Named:
    """A model that the settings name."""

    name: str
    provider_name: str
    model_name: str
    options: dict[str, Any]

    @classmethod
    def of(cls, name: str, settings: Settings) -> "Named":
        # The address and options are the acting model's. A judge from another provider would not understand them.
        shared = not settings.model or split_name(settings.model)[0] == split_name(name)[0]
        address = {"base_url": settings.model_base_url} if settings.model_base_url else {}
        return cls(name, *split_name(name), address | settings.model_options if shared else {})

    @property
    def provider(self) -> Provider:
        return PROVIDERS.get(self.provider_name, Provider())

    @property
    def package(self) -> str:
        return package_of(self.name)

    @property
    def base_url(self) -> str:
        return self.options.get("base_url") or next(filter(None, map(os.environ.get, self.provider.addresses)), "")

    @property
    def lacks_key(self) -> bool:
        keys = self.provider.keys
        return bool(keys) and "api_key" not in self.options and not any(map(os.environ.get, keys))

    @property
    def lacks_nothing(self) -> bool:
        """False also when only the provider's own client can tell."""
        has_access = bool(self.provider.keys) and (bool(self.base_url) or not self.lacks_key)
        return has_access and find_spec(self.package) is not None
