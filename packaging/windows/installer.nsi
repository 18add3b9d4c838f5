; The Windows installer. installer.py passes VERSION, BUNDLE, ART and OUTPUT.
; It installs for one user, and so needs no administrator.

Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

!define APP_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\gmtool"
!define EXTENSION_KEY "Software\Classes\.gmtool"
!define FILE_TYPE "gmtool.export"
!define FILE_TYPE_KEY "Software\Classes\${FILE_TYPE}"

Name "gmtool"
BrandingText "gmtool ${VERSION}"
OutFile "${OUTPUT}"

; The user's data is in $LOCALAPPDATA\gmtool, which nothing here touches.
InstallDir "$LOCALAPPDATA\Programs\gmtool"
InstallDirRegKey HKCU "${APP_KEY}" InstallLocation

VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 ProductName "gmtool"
VIAddVersionKey /LANG=0 FileDescription "gmtool setup"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 LegalCopyright "MIT licence"

!define MUI_ICON "${ART}/gmtool.ico"
!define MUI_UNICON "${ART}/gmtool.ico"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${ART}/side.bmp"
!define MUI_WELCOMEPAGE_TEXT "$(Welcome)"
!define MUI_FINISHPAGE_TEXT "$(Finished)"
!define MUI_FINISHPAGE_RUN "$INSTDIR\gmtool.exe"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(DataStays)"

!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES

; Windows' own language chooses between these.
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE Spanish

LangString Welcome ${LANG_ENGLISH} "gmtool is a campaign manager for game masters.$\n$\nIt is installed for you alone, and needs no administrator. If you already have it, it is updated, and your campaigns stay as they are."
LangString Welcome ${LANG_SPANISH} "gmtool es un gestor de campañas para directores de juego.$\n$\nSe instala solo para ti, y no necesita un administrador. Si ya lo tienes, se actualiza, y tus campañas quedan como están."
LangString Finished ${LANG_ENGLISH} "gmtool is in the Start menu, and a double click on a .gmtool file opens it."
LangString Finished ${LANG_SPANISH} "gmtool está en el menú Inicio, y se abre al hacer doble clic en un archivo .gmtool."
LangString DataStays ${LANG_ENGLISH} "This removes the program. Your campaigns and their backups stay, and are there if you install gmtool again."
LangString DataStays ${LANG_SPANISH} "Esto quita el programa. Tus campañas y sus copias de seguridad se quedan, y ahí estarán si vuelves a instalar gmtool."
LangString Running ${LANG_ENGLISH} "gmtool is open. Close it, then choose Retry."
LangString Running ${LANG_SPANISH} "gmtool está abierto. Ciérralo y elige Reintentar."
LangString TooOld ${LANG_ENGLISH} "gmtool needs Windows 10 or later."
LangString TooOld ${LANG_SPANISH} "gmtool necesita Windows 10 o posterior."
LangString FileKind ${LANG_ENGLISH} "gmtool export"
LangString FileKind ${LANG_SPANISH} "Exportación de gmtool"

; Windows does not let a running program be opened for writing.
!macro WaitUntilClosed PROGRAM
  ${DoWhile} ${FileExists} "$INSTDIR\${PROGRAM}"
    ClearErrors
    FileOpen $0 "$INSTDIR\${PROGRAM}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(Running)" /SD IDCANCEL IDRETRY`
      SetErrorLevel 2
      Quit
    ${EndIf}
  ${Loop}
!macroend

; Removes the bundle's own parts by name, since the user may have saved files beside them.
!macro RemoveProgram
  !insertmacro WaitUntilClosed gmtool.exe
  !insertmacro WaitUntilClosed gmtool-cli.exe
  ${If} ${FileExists} "$INSTDIR\_internal\gmtool\*.*"
    RMDir /r "$INSTDIR\_internal"
  ${EndIf}
  Delete "$INSTDIR\gmtool.exe"
  Delete "$INSTDIR\gmtool-cli.exe"
!macroend

Function .onInit
  ${IfNot} ${AtLeastWin10}
    MessageBox MB_OK|MB_ICONSTOP "$(TooOld)" /SD IDOK
    Abort
  ${EndIf}
FunctionEnd

Section
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "${BUNDLE}/*"
  WriteUninstaller "$INSTDIR\uninstall.exe"

  ; This is the folder in which the shortcut starts gmtool.
  SetOutPath "$PROFILE"
  CreateShortcut "$SMPROGRAMS\gmtool.lnk" "$INSTDIR\gmtool.exe"

  WriteRegStr HKCU "${EXTENSION_KEY}" "" "${FILE_TYPE}"
  WriteRegStr HKCU "${FILE_TYPE_KEY}" "" "$(FileKind)"
  WriteRegStr HKCU "${FILE_TYPE_KEY}\DefaultIcon" "" "$INSTDIR\gmtool.exe,0"
  WriteRegStr HKCU "${FILE_TYPE_KEY}\shell\open\command" "" '"$INSTDIR\gmtool.exe" "%1"'
  ${RefreshShellIcons}

  WriteRegStr HKCU "${APP_KEY}" DisplayName "gmtool"
  WriteRegStr HKCU "${APP_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${APP_KEY}" DisplayIcon "$INSTDIR\gmtool.exe,0"
  WriteRegStr HKCU "${APP_KEY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${APP_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${APP_KEY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${APP_KEY}" NoModify 1
  WriteRegDWORD HKCU "${APP_KEY}" NoRepair 1
  SectionGetSize 0 $0
  WriteRegDWORD HKCU "${APP_KEY}" EstimatedSize $0
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$SMPROGRAMS\gmtool.lnk"

  ReadRegStr $0 HKCU "${EXTENSION_KEY}" ""
  ${If} $0 == "${FILE_TYPE}"
    DeleteRegKey HKCU "${EXTENSION_KEY}"
  ${EndIf}
  DeleteRegKey HKCU "${FILE_TYPE_KEY}"
  ${un.RefreshShellIcons}

  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  DeleteRegKey HKCU "${APP_KEY}"
SectionEnd
