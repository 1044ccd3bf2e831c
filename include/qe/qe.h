// All that an embedder needs. docs/guides/embedding.md is the guide.
#pragma once

#include "engine/functions/from_lambda.h"
#include "engine/io/arrow/abi.h"
#include "engine/io/arrow/export.h"
#include "engine/optimizer/rule_list.h"
#include "engine/session/prepared_statement.h"
#include "engine/session/session.h"
#include "engine/session/status.h"
