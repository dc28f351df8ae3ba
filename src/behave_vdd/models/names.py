"""How a model's name says who provides it. Importing this module loads nothing heavy."""

from behave_vdd.errors import UsageError


def package_of(name: str) -> str:
    return f"langchain_{_provider_of(name)}"


def split_name(name: str) -> tuple[str, str]:
    provider, model = _provider_of(name), name.partition(":")[2].strip()
    if not provider or not model:
        raise UsageError(f'The model "{name}" needs a provider and a name. Write it like "openai:gpt-5-mini".')
    return provider, model


def _provider_of(name: str) -> str:
    provider = name.partition(":")[0].strip().lower().replace("-", "_")
    return "google_genai" if provider == "google" else provider
