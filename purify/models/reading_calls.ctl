// The built-ins that a test can answer by their text, and that only ask something. Any other such call is an action.

#uses "semipure/ui"

const string sp_READING_BUILTINS =
  " acGetRefACType alertGet alertGetPeriod checkPassword checkQuery checkScript checkStringFormat"
  + " colorGetActiveScheme colorToRgb connectedShapes convManIntToName crypt csvFileRead dataHost dataPort"
  + " dpAttributeType dpGetAllAttributes dpGetAllComments dpGetAllConfigs dpGetAllDescriptions dpGetAllDetails"
  + " dpGetDpTypeRefs dpGetId dpGetName dpGetPeriod dpGetPeriodSplit dpGetRefsToDpType dpGetStatusBit dpQuerySplit"
  + " ecdhGetPublicKey errorText eventHost eventPort findExecutable fontAdjust fontToMapping fscanfPL fscanfUL"
  + " getActiveHttpServerUrl getActiveIconTheme getActiveLang getActiveLangId getAllGroupsPVSS getAllUsersPVSS"
  + " getApplicationProperty getChildPanelCentralPosition getClipboardText getColorNames getComponentName"
  + " getConfigActiveHttpServerUrl getCurrentDomainName getCursorPosition getDollarList getDollarParams"
  + " getDollarParamsFromPanel getFileNamesRemote getFilePermissions getFreeFolderSize getGediNames"
  + " getGlobalLangId getGlobals getGlobalType getGroupDataPVSS getGroupsOfUserPVSS getHostByAddr getHostByName"
  + " getInitialZoomFactor getKerberosSecurity getLangIdx getLicenseOption getLocale getMetaLang getNetworkDevices"
  + " getNoOfLangs getOSGroupName getOSUserID getOSUserName getPanelSize getPendingFileTransferCount"
  + " getPrimaryScreen getRcvLevel getRemoteSystemHosts getScaleStyle getScreenCount getScreenNumber getScreenshot"
  + " getScreenSize getScript getShapes getSndLevel getStackTrace getStandardPath getSystemEnvironment getThreadId"
  + " getTranslationFile getUiFunctionList getUiStyle getUserDataByNamePVSS getUserDataPVSS"
  + " getUserPermissionForArea getUsersInGroupPVSS getVariable getVersionInfo getVisionNames getYoungerFiles"
  + " getZoomFactor getZoomRange gzread hasMethod inputRecorderIsRecording isAckable isAlertAttribute"
  + " isAlertFilteringActive isAnswer isConnActive isConnOpen isDbgFlag isDialog isDistributed isInBrowser"
  + " isMobileDevice isModeExtended isMotif isPanelInGedi isProgressBarOpen isReduActive isReduDp isRefresh"
  + " isRemoteSystemRedundant isSplitModeActive isUltralight moduleGetAction mpGetMasterDpeForDpe mpHasDpeConfig"
  + " myDisplayName myManId myReduHost myWindowId panelFileName panelPosition panelSize pmonGetCount pmonGetName"
  + " pmonGetNum pmonGetOptions pmonGetPID pmonGetResetMinutes pmonGetRestartCount pmonGetSecondsToKill"
  + " pmonGetStartMode pmonGetStartTime pmonGetState pmonPort pmonStartModeToStr rdbEncryptPassword"
  + " rdbGetConnectionNames recodeFileName reduActive rootPanel scriptInfo secureRandom seGetCompletionItem"
  + " seGetCursorPos seGetLine seGetScriptFileName seGetSelectedText semAvailable tr udpRead useQueryRDBDirect"
  + " useRDBArchive useRDBGroups usesTouchScreen useValueArchive uss_getMyUsergroup v24Read ";

// Those of tables, trees, lists and tabs, besides the properties that the model of shapes knows.
const string sp_READING_METHODS =
  " checkState childCount children currentItem getCheckState getColumnN getItem getLineN getSelectedLines"
  + " getText isSelected itemExists parent selectedItem state ";

// A shape's method is named with its shape, as in "tree.getText".
bool sp_onlyReads(string name)
{
  dyn_string parts = strsplit(name, ".");
  if (dynlen(parts) > 1)
    return sp_isListed(sp_READING_METHODS, parts[dynlen(parts)]);
  return sp_isListed(sp_READING_BUILTINS, name);
}
